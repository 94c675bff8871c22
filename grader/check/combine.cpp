#include "grader/check/combine.hpp"

#include <utility>

namespace grader::check {
namespace {

class Composed : public Check {
public:
    explicit Composed(std::function<Finding(Answer&)> body) : body_(std::move(body)) {}
    Finding judge(Answer& answer) const override { return body_(answer); }

private:
    std::function<Finding(Answer&)> body_;
};

/// The teacher who is asked still gets the evidence of the check that gave up.
Finding with_earlier_evidence(const Finding& later, const Finding& earlier) {
    const Evidence& own = later.evidence;
    if (!own.conversation.empty() || own.source || !own.report.empty() || !own.seen.empty()) {
        return later;
    }
    if (have_one_cause(earlier, later)) {
        return earlier;
    }
    Finding both = earlier.in_doubt(own.message);
    both.evidence.doubt = earlier.evidence.doubt == Unsure::lack ? Unsure::lack : own.doubt;
    if (std::string& name = both.faults.front().name; !name.empty()) {
        name += later.faults.front().name;  // Another question on one doubt is another matter.
    }
    return both;
}

}  // namespace

CheckPointer check_from(std::function<Finding(Answer&)> judge) {
    return std::make_shared<Composed>(std::move(judge));
}

CheckPointer all_of(Checks parts) {
    return check_from([parts = std::move(parts)](Answer& answer) {
        Finding whole = parts.front()->judge(answer);
        // Of one of many tries, it matters only whether it passes.
        const bool is_try = answer.variant().is_try();
        for (std::size_t index = 1; index < parts.size() && (!is_try || whole.is_yes()); ++index) {
            whole.add(parts[index]->judge(answer));
        }
        return whole;
    });
}

CheckPointer any_of(Checks parts) {
    return check_from([parts = std::move(parts)](Answer& answer) {
        std::optional<Finding> best;
        for (const CheckPointer& part : parts) {
            Finding finding = part->judge(answer);
            if (finding.is_yes() && !finding.is_forgiven()) {
                return finding;
            }
            if (!best || finding.is_yes() || (best->is_no() && finding.is_unsure())) {
                best = std::move(finding);
            }
        }
        return *best;
    });
}

CheckPointer with_fallback(CheckPointer first, CheckPointer second) {
    return check_from([first = std::move(first), second = std::move(second)](Answer& answer) {
        Finding earlier = first->judge(answer);
        if (!earlier.is_unsure()) {
            return earlier;
        }
        Finding later = second->judge(answer);
        return later.is_unsure() ? with_earlier_evidence(later, earlier) : later;
    });
}

CheckPointer with_message(CheckPointer check, std::string message) {
    return check_from([check = std::move(check), message = std::move(message)](Answer& answer) {
        Finding finding = check->judge(answer);
        // A compiler's or a runtime's error is more use than the rubric's general words.
        if (finding.is_no() && finding.evidence.report.empty()) {
            finding.evidence.message = message;
            finding.evidence.tells_expected = false;
        }
        return finding;
    });
}

}  // namespace grader::check
