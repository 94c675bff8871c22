#include "grader/check/call/call.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/call/caller.hpp"
#include "grader/check/call/values.hpp"
#include "grader/check/setup.hpp"
#include "grader/check/stored/reference_answers.hpp"

namespace grader::check {
namespace {

using language::Value;

/// For `mixed`: after this many calls that each ended their run, the rest are taken to do so too.
constexpr int most_costly_calls = 2;

/// What one call should give.
struct Wanted {
    Row::Wants wants;
    std::span<const Value> values;

    bool is_met_by(const Value& given, std::optional<double> within) const {
        if (wants == Row::Wants::boolean) {
            return given.kind == Value::Kind::boolean;
        }
        if (values.empty()) {
            return is_truthy(given) == (wants == Row::Wants::truthy);
        }
        return std::ranges::any_of(
            values, [&](const Value& one) { return same_value(given, one, within); });
    }

    std::string described(const std::string& language_name) const {
        Values right(values.begin(), values.end());
        if (wants == Row::Wants::truthy || wants == Row::Wants::boolean) {
            right.push_back({Value::Kind::boolean, "1"});
        }
        if (wants == Row::Wants::falsy || wants == Row::Wants::boolean) {
            right.push_back({Value::Kind::boolean, "0"});
        }
        Strings choices;
        for (const Value& value : right) {
            choices.push_back(shown(value, language_name));
        }
        return shorten(in_words(choices, "or"), 200);
    }
};

std::string printing_hint(const CallOutcome& outcome) {
    return outcome.printed && outcome.value.kind == Value::Kind::none
               ? " It prints, but it must `return` its answer."
               : "";
}

Finding failure_of(const std::string& call, Finding failure) {
    // The same crash on other arguments is explained once.
    failure.fault = failure.evidence.message;
    if (failure.is_no()) {
        failure.evidence.message = call + " gave no answer. " + failure.evidence.message;
    }
    return failure;
}

class CallCheck : public Check {
public:
    CallCheck(const yaml::Value& map, const Scope& scope)
        : table_(read_table(map, scope.context)), setup_(scope.setup) {
        for (const Row& row : table_.rows) {
            const auto ask = [this, &row, &context = scope.context] {
                return Value{Value::Kind::list, "", reference_values(context, row)};
            };
            if (row.wants == Row::Wants::reference &&
                !ReferenceAnswers::need(scope.context, question(row), ask)) {
                map.at(row.written)
                    .fault("this needs a model solution; name one under the top-level `reference`");
            }
        }
    }

    Finding judge(Answer& answer) const override {
        std::optional<Verdict> worst;
        for (const Row& row : table_.rows) {
            Verdict verdict = judge_row(answer, row);
            if (!worst || verdict.rank() < worst->rank()) {
                worst = std::move(verdict);
            }
        }
        return worst ? worst->finding : Finding::yes();
    }

private:
    struct Verdict {
        Finding finding;
        double size = 0;  ///< Of the counter-example.

        std::pair<int, double> rank() const {
            return {finding.is_no() ? 0 : (finding.is_unsure() ? 1 : 2), size};
        }
    };

    Verdict judge_row(Answer& answer, const Row& row) const {
        Caller& caller = Caller::of(answer, row, table_.globals, setup_);
        if (const std::optional<Finding>& obstacle = caller.obstacle()) {
            return {*obstacle};
        }
        if (row.wants == Row::Wants::mixed) {
            return {judge_mixed(answer, caller, row), std::numeric_limits<double>::max()};
        }
        const bool compares = row.wants == Row::Wants::reference;
        const std::span<const Value> values =
            compares ? reference_values(answer.context(), row) : row.values;
        const std::span<const Case> cases = row.cases;
        Verdict doubt;
        for (std::size_t index = 0; index < cases.size(); ++index) {
            const CallOutcome& outcome = caller.outcome(cases.subspan(index));
            const Wanted wanted{row.wants, compares ? values.subspan(index, 1) : values};
            if (outcome.failure && outcome.failure->is_unsure() && !outcome.was_costly) {
                doubt = doubt.finding.is_yes() ? Verdict{*outcome.failure} : doubt;
            } else if (outcome.failure) {
                return {failure_of(caller.written(cases[index], cases), *outcome.failure),
                        size_of(cases[index])};
            } else if (!wanted.is_met_by(outcome.value, table_.within)) {
                const std::string language = answer.language().name();
                return {Finding::no(caller.evidence(fmt::format(
                            "{} gave {}; it should be {}.{}", caller.written(cases[index], cases),
                            shorten(shown(outcome.value, language), 200),
                            wanted.described(language), printing_hint(outcome)))),
                        size_of(cases[index])};
            }
        }
        return doubt;
    }

    /// A crash is an answer of a third kind: a function may be right wherever it does not crash.
    static Finding judge_mixed(Answer& answer, Caller& caller, const Row& row) {
        const auto truth_of = [](const CallOutcome& outcome) {
            return outcome.failure ? std::nullopt : std::optional(is_truthy(outcome.value));
        };
        const std::span<const Case> cases = row.cases;
        const CallOutcome& first = caller.outcome(cases);
        int costly = 0;
        for (std::size_t index = 0; index < cases.size() && costly < most_costly_calls; ++index) {
            const CallOutcome& outcome = caller.outcome(cases.subspan(index));
            if (outcome.failure && outcome.failure->is_unsure()) {
                return *outcome.failure;
            }
            if (truth_of(outcome) != truth_of(first)) {
                return Finding::yes();
            }
            costly += outcome.was_costly ? 1 : 0;
        }
        const std::string call = caller.written(cases.front(), cases);
        if (first.failure) {
            return failure_of(call, *first.failure);
        }
        return Finding::no(caller.evidence(
            fmt::format("{} gave {}, and every other call that was tried counts as {} too.{}", call,
                        shorten(shown(first.value, answer.language().name()), 200),
                        is_truthy(first.value) ? "true" : "false", printing_hint(first))));
    }

    /// What the reference's values for a row are stored under.
    std::string question(const Row& row) const {
        std::string all = row.function + " " + join(table_.globals, " ") + fingerprint_of(setup_);
        for (const Case& one : row.cases) {
            all += key_of(one);
        }
        return "call-" + fingerprint(all);
    }

    /// Worked out once for the class, in a sandbox that no student's program uses.
    const Values& reference_values(const Context& context, const Row& row) const {
        const std::scoped_lock lock(asking_reference_);
        if (const auto known = reference_values_.find(&row); known != reference_values_.end()) {
            return known->second;
        }
        if (const Value* stored = ReferenceAnswers::stored(context, question(row))) {
            if (stored->items.size() != row.cases.size()) {
                throw GraderFault(
                    "the rubric's `reference_answers` are damaged; get a fresh copy of it");
            }
            return reference_values_[&row] = stored->items;
        }
        sandbox::Sandbox apart(context.view());
        Answer reference = rubric_program(context, apart, context.references.front());
        Caller& caller = Caller::of(reference, row, table_.globals, setup_);
        Values values;
        for (std::span<const Case> rest = row.cases; !rest.empty(); rest = rest.subspan(1)) {
            const auto& failure =
                caller.obstacle() ? caller.obstacle() : caller.outcome(rest).failure;
            if (failure) {
                throw GraderFault(fmt::format("`{}` failed in the reference {}: {}", row.function,
                                              context.references.front().id,
                                              failure->evidence.message));
            }
            values.push_back(caller.outcome(rest).value);
        }
        return reference_values_[&row] = std::move(values);
    }

    Table table_;
    Setup setup_;
    mutable std::mutex asking_reference_;
    mutable std::map<const Row*, Values> reference_values_;
};

}  // namespace

CheckPointer read_call(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<CallCheck>(fields.required("call"), scope);
}

}  // namespace grader::check
