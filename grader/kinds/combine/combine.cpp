#include "grader/kinds/combine/combine.hpp"

#include <functional>

#include "grader/kinds/combine/slips.hpp"
#include "grader/kinds/registry.hpp"
#include "grader/result/forgiven.hpp"

namespace grader::check {
namespace {

using Checks = std::vector<CheckPointer>;

class Composed : public Check {
public:
    explicit Composed(std::function<Finding(Answer&)> body) : body_(std::move(body)) {}
    Finding judge(Answer& answer) const override { return body_(answer); }

private:
    std::function<Finding(Answer&)> body_;
};

CheckPointer composed(std::function<Finding(Answer&)> body) {
    return std::make_shared<Composed>(std::move(body));
}

Checks read_parts(const yaml::Value& list, const Scope& scope) {
    Checks parts;
    for (const yaml::Value& item : list.items()) {
        parts.push_back(read_check(item, scope));
    }
    if (parts.empty()) {
        list.fault("`" + list.name() + "` is empty; list at least one check under it");
    }
    return parts;
}

/// The teacher who is asked still gets the evidence of the check that gave up.
void keep_evidence(Evidence& later, const Evidence& earlier) {
    if (later.conversation.empty() && !later.source && later.report.empty() && later.seen.empty()) {
        const std::string question = later.message;
        later = earlier;
        later.message += question == earlier.message ? "" : " " + question;
    }
}

CheckPointer with_fallback(CheckPointer first, CheckPointer second) {
    return composed([first = std::move(first), second = std::move(second)](Answer& answer) {
        Finding earlier = first->judge(answer);
        if (!earlier.is_unsure()) {
            return earlier;
        }
        Finding later = second->judge(answer);
        if (later.is_unsure()) {
            keep_evidence(later.evidence, earlier.evidence);
        }
        return later;
    });
}

CheckPointer with_message(CheckPointer check, std::string message) {
    return composed([check = std::move(check), message = std::move(message)](Answer& answer) {
        Finding finding = check->judge(answer);
        // A compiler's or a runtime's error is more use than the rubric's general words.
        if (finding.is_no() && finding.evidence.report.empty()) {
            finding.evidence.message = message;
        }
        return finding;
    });
}

CheckPointer charged_once(CheckPointer check, std::string name) {
    return composed([check = std::move(check), name = std::move(name)](Answer& answer) {
        Finding finding = check->judge(answer);
        if (!finding.is_no()) {
            return finding;
        }
        bool paid_for = !finding.slips.empty();
        for (const std::string& slip : finding.slips) {
            const std::string fault = name + ": " + slip;
            paid_for = paid_for && slip != Finding::unforgivable && answer.charged.contains(fault);
            finding.once.insert(fault);
        }
        if (paid_for) {
            return Finding::yes({std::string(forgiven_notice) + " " + finding.evidence.message});
        }
        return finding;
    });
}

}  // namespace

CheckPointer read_all(yaml::Fields& fields, const Scope& scope) {
    return composed([parts = read_parts(fields.required("all"), scope),
                     under_once = scope.under_once](Answer& answer) {
        std::optional<Finding> worst;
        std::set<std::string> once;
        std::set<std::string> slips;
        for (const CheckPointer& part : parts) {
            Finding finding = part->judge(answer);
            once.merge(finding.once);
            add_slips(slips, finding);
            if (!worst || (!worst->is_no() && finding.is_no()) ||
                (worst->is_yes() && (finding.is_unsure() || is_forgiven(finding.evidence)))) {
                worst = std::move(finding);
            }
        }
        worst->once = std::move(once);
        if (under_once) {
            worst->slips = std::move(slips);
        }
        return *worst;
    });
}

CheckPointer read_any(yaml::Fields& fields, const Scope& scope) {
    return composed([parts = read_parts(fields.required("any"), scope)](Answer& answer) {
        std::optional<Finding> best;
        for (const CheckPointer& part : parts) {
            Finding finding = part->judge(answer);
            if (finding.is_yes() && !is_forgiven(finding.evidence)) {
                return finding;
            }
            if (!best || finding.is_yes() || (best->is_no() && finding.is_unsure())) {
                best = std::move(finding);
            }
        }
        return *best;
    });
}

CheckPointer read_review(yaml::Fields& fields, const Scope& /*scope*/) {
    return composed([question = fields.required("review").text()](Answer& /*answer*/) {
        return Finding::cannot_tell({question});
    });
}

CheckPointer read_modifiers(CheckPointer check, yaml::Fields& fields, const Scope& scope) {
    if (const yaml::Value fallbacks = fields.optional("otherwise")) {
        for (CheckPointer& fallback : read_parts(fallbacks, scope)) {
            check = with_fallback(std::move(check), std::move(fallback));
        }
    }
    if (const yaml::Value message = fields.optional("message")) {
        check = with_message(std::move(check), message.text());
    }
    if (const yaml::Value name = fields.optional("once")) {
        check = charged_once(std::move(check), name.text());
    }
    return check;
}

}  // namespace grader::check
