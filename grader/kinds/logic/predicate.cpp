#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/kinds/logic/logic.hpp"
#include "grader/kinds/logic/session.hpp"

namespace grader::check::logic {
namespace {

/// The fields of a `predicate` record.
enum Column : std::size_t { indicator = 1, place = 2, facts = 4, rules, recursive, callees };

std::string read_indicator(const yaml::Value& value) {
    static const RE2 form(R"(\S+)");
    static const RE2 goal(R"(\w+\(.*)");
    std::string text = value.text();
    if (value.is_text() && (!RE2::FullMatch(text, form) || RE2::FullMatch(text, goal))) {
        value.fault("name a predicate as `parent/2`, or as `parent` for any number of arguments");
    }
    return text;
}

bool indicates(const std::string& wanted, const std::string& indicator) {
    return wanted == indicator || wanted == indicator.substr(0, indicator.rfind('/'));
}

class PredicateCheck : public Check {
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

    Finding judge(Answer& answer) const override {
        if (auto obstacle = not_prolog(answer)) {
            return *obstacle;
        }
        const auto& session = answer.shared<Session>("predicates", [&] {
            return run_session(answer, answer.sources().main_file, "grader_ask:list_predicates", {},
                               setup_);
        });
        if (session.stopped) {
            return *session.stopped;
        }
        const std::string absent = fmt::format("Your program does not define `{}`.", name_);
        Evidence evidence = session.faulty.empty()
                                ? Evidence{absent}
                                : evidence_at(answer, session.faulty.front(), absent);
        for (const Strings& record : session.records) {
            if (field(record, 0) == "predicate" && indicates(name_, field(record, indicator))) {
                const std::string fault = fault_in(record);
                if (fault.empty()) {
                    return Finding::yes();
                }
                evidence =
                    evidence_at(answer, {field(record, place), number_field(record, place + 1)},
                                fmt::format("`{}` {}.", field(record, indicator), fault));
            }
        }
        return Finding::no(evidence);
    }

private:
    std::string fault_in(const Strings& record) const {
        for (const auto& [column, least, noun] :
             {std::tuple{facts, facts_, "fact"}, std::tuple{rules, rules_, "rule"}}) {
            if (const int count = number_field(record, column); count < least) {
                return fmt::format("has {}; it needs at least {}", counted(count, noun), least);
            }
        }
        if (recursive_ && *recursive_ != (field(record, recursive) == "yes")) {
            return *recursive_ ? "should be recursive" : "should not be recursive";
        }
        for (const auto& [callee, wanted] : calls_) {
            bool called = false;
            for (std::size_t index = callees; index < record.size(); ++index) {
                called = called || indicates(callee, record[index]);
            }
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
}  // namespace grader::check::logic

namespace grader::check {

CheckPointer read_predicate(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<logic::PredicateCheck>(fields, scope);
}

}  // namespace grader::check
