#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "grader/base/pattern.hpp"
#include "grader/check/setup.hpp"
#include "grader/kinds/logic/logic.hpp"
#include "grader/kinds/logic/session.hpp"

namespace grader::check::logic {
namespace {

std::string read_indicator(const yaml::Value& value) {
    static const RE2 form(R"(\S+)");
    static const RE2 goal(R"(\w+\(.*)");
    std::string text = value.text();
    if (value.is_text() && (!full_match(text, form) || full_match(text, goal))) {
        value.fault("name a predicate as `parent/2`, or as `parent` for any number of arguments");
    }
    return text;
}

bool indicates(const std::string& wanted, const std::string& indicator) {
    return wanted == indicator || wanted == indicator.substr(0, indicator.rfind('/'));
}

class PredicateCheck : public LogicCheck {
public:
    PredicateCheck(yaml::Fields& fields, const Scope& scope)
        : setup_(scope.setup),
          name_(read_indicator(fields.required("predicate"))),
          facts_(fields.optional("facts").whole_number()),
          rules_(fields.optional("rules").whole_number()) {
        if (const yaml::Value value = fields.optional("recursive")) {
            recursive_ = value.flag();
        }
        for (const yaml::Value& item : fields.optional("calls").items()) {
            calls_.emplace_back(read_indicator(item), true);
        }
        for (const yaml::Value& item : fields.optional("never_calls").items()) {
            calls_.emplace_back(read_indicator(item), false);
        }
    }

private:
    Finding judge_program(Answer& answer) const override {
        const auto& session = answer.shared<Session>(fingerprint_of(setup_), [&] {
            return run_session(answer, answer.sources().main_file, Queries::ListPredicates{},
                               setup_);
        });
        if (session.stopped) {
            return *session.stopped;
        }
        Evidence evidence = evidence_at_first(
            answer, session.faulty, fmt::format("Your program does not define `{}`.", name_));
        for (const languages::Predicate& predicate : session.predicates) {
            if (indicates(name_, predicate.indicator)) {
                const std::string fault = fault_in(predicate);
                if (fault.empty()) {
                    return Finding::yes();
                }
                evidence = evidence_at(answer, predicate.place,
                                       fmt::format("`{}` {}.", predicate.indicator, fault));
            }
        }
        return refuted(evidence);
    }

    std::string fault_in(const languages::Predicate& predicate) const {
        for (const auto& [count, least, noun] : {std::tuple{predicate.facts, facts_, "fact"},
                                                 std::tuple{predicate.rules, rules_, "rule"}}) {
            if (count < least) {
                return fmt::format("has {}; it needs at least {}", counted(count, noun), least);
            }
        }
        if (recursive_ && *recursive_ != predicate.recursive) {
            return *recursive_ ? "should be recursive" : "should not be recursive";
        }
        for (const auto& [callee, wanted] : calls_) {
            const bool called =
                std::ranges::any_of(predicate.callees, std::bind_front(indicates, callee));
            if (called != wanted) {
                return fmt::format("should {}use `{}`", wanted ? "" : "not ", callee);
            }
        }
        return "";
    }

    Setup setup_;
    std::string name_;
    long facts_;
    long rules_;
    std::optional<bool> recursive_;
    std::vector<std::pair<std::string, bool>> calls_;
};

}  // namespace

CheckPointer read_predicate(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<PredicateCheck>(fields, scope);
}

}  // namespace grader::check::logic
