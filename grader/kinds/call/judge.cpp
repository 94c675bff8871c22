#include "grader/kinds/call/judge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/code/origins.hpp"
#include "grader/check/reference_answers.hpp"
#include "grader/check/setup.hpp"
#include "grader/kinds/call/values.hpp"
#include "grader/kinds/call/watching.hpp"

namespace grader::check {
namespace {

using languages::Value;

/// For `mixed`: after this many calls that each ended their run, the rest are taken to do so too.
constexpr int most_costly_calls = 2;

/// What one call should give.
struct Wanted {
    Row::Wants wants;
    std::span<const Value> values;

    bool is_met_by(const Value& given, std::optional<Tolerance> within) const {
        if (wants == Row::Wants::anything) {
            return true;
        }
        if (wants == Row::Wants::boolean) {
            return given.kind == Value::Kind::boolean;
        }
        if (values.empty()) {
            return is_truthy(given) == (wants == Row::Wants::truthy);
        }
        return std::ranges::any_of(
            values, [&](const Value& one) { return same_value(given, one, within); });
    }

    /// Where truth values are integers: any but 0 is true, and `true` is 1.
    bool is_met_as_truth(const Value& given) const {
        const bool is_bit = given.text == "0" || given.text == "1";
        if (given.kind == Value::Kind::integer && (wants != Row::Wants::boolean || is_bit)) {
            return is_met_by({Value::Kind::boolean, is_truthy(given) ? "1" : "0"}, std::nullopt);
        }
        return given.kind == Value::Kind::boolean &&
               is_met_by({Value::Kind::integer, given.text}, std::nullopt);
    }

    /// A function may fill in a string or an array, and return nothing or a count.
    bool may_lie_elsewhere(const Value& given) const {
        return std::ranges::any_of(values, [&](const Value& one) {
            return (one.has_items() || one.kind == Value::Kind::string) && one.kind != given.kind;
        });
    }

    std::string described(const languages::CallTraits& traits,
                          std::optional<Tolerance> within) const {
        Values right(values.begin(), values.end());
        if (wants == Row::Wants::truthy || wants == Row::Wants::boolean) {
            right.push_back({Value::Kind::boolean, "1"});
        }
        if (wants == Row::Wants::falsy || wants == Row::Wants::boolean) {
            right.push_back({Value::Kind::boolean, "0"});
        }
        Strings choices;
        for (const Value& value : right) {
            choices.push_back(shown_wanted(value, traits, within));
        }
        return shorten(in_words(choices, "or"), 200);
    }
};

std::string printing_hint(const CallOutcome& outcome) {
    return outcome.printed && outcome.value.kind == Value::Kind::none
               ? " It prints, but it must `return` its answer."
               : "";
}

Fault fault_of_result(Answer& answer, const Caller& caller, const CallOutcome& outcome) {
    const bool gave_nothing = outcome.value.kind == Value::Kind::none;
    if (caller.callee().subprogram->is_stub || (gave_nothing && !outcome.printed)) {
        return {};
    }
    return gave_nothing ? Fault::wrong("prints its answer") : wrong_result(answer, caller.callee());
}

Finding failure_of(const std::string& call, Finding failure) {
    if (failure.is_no()) {
        failure.evidence.message = call + " gave no answer. " + failure.evidence.message;
    }
    return failure.named(call);
}

/// A crash counts as neither true nor false, since a function may be right wherever it does not.
Finding judge_mixed(Answer& answer, Caller& caller, std::span<const Case> cases) {
    const auto truth_of = [](const CallOutcome& outcome) {
        return outcome.failure ? std::nullopt : std::optional(is_truthy(outcome.value));
    };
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
    return Finding::no(Proof::run(Driven::as_meant),
                       caller.evidence(fmt::format(
                           "{} gave {}, and every other call that was tried counts as {} too.{}",
                           call, shorten(shown(first.value, traits_of(answer)), 200),
                           is_truthy(first.value) ? "true" : "false", printing_hint(first))))
        .named("constant " + call);
}

std::vector<Case> in_order(std::vector<Case> cases, const ArgumentOrder& order) {
    for (Case& one : cases) {
        const Values given = one.arguments;
        for (std::size_t index = 0; index < order.size(); ++index) {
            one.arguments[index] = given[order[index]];
        }
    }
    return cases;
}

}  // namespace

void CallVerdict::keep_worse(CallVerdict other) {
    const auto rank = [](const CallVerdict& one) {
        return std::pair(one.finding.is_no() ? 0 : (one.finding.is_unsure() ? 1 : 2), one.size);
    };
    if (rank(other) < rank(*this)) {
        std::swap(*this, other);
    }
    finding.add(std::move(other.finding));
}

CallJudge::CallJudge(const yaml::Value& map, const Scope& scope)
    : table_(read_calls(map, scope.context)), setup_(scope.setup) {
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

std::vector<Signature> CallJudge::functions() const {
    std::vector<Signature> all;
    for (const Row& row : table_.rows) {
        if (std::ranges::count(all, row.signature()) == 0) {
            all.push_back(row.signature());
        }
    }
    return all;
}

std::vector<const Row*> CallJudge::rows_of(const Signature& function) const {
    std::vector<const Row*> rows;
    for (const Row& row : table_.rows) {
        if (row.signature() == function) {
            rows.push_back(&row);
        }
    }
    return rows;
}

Caller& CallJudge::caller(Answer& answer, const Signature& function,
                          const CallReading& reading) const {
    return Caller::of(answer, function, table_.globals, setup_, reading.callee);
}

CallVerdict CallJudge::judge(Answer& answer, const Signature& function,
                             const CallReading& reading) const {
    Caller& chosen = caller(answer, function, reading);
    if (const std::optional<Finding>& obstacle = chosen.obstacle()) {
        return {obstacle->named("calling " + function.name).as_obstacle()};
    }
    const std::vector<const Row*> rows = rows_of(function);
    for (std::size_t index = 1; index < rows.size(); ++index) {
        chosen.foresee(in_order(rows[index]->cases, reading.order));
    }
    CallVerdict worst;
    for (const Row* row : rows) {
        CallVerdict verdict = judge_row(answer, chosen, *row, in_order(row->cases, reading.order));
        // The mark is lost, and each further call that never ends would take all its time again.
        const bool is_endless =
            verdict.finding.is_no() && verdict.finding.faults.front().kind == Fault::Kind::limit;
        worst.keep_worse(std::move(verdict));
        if (is_endless) {
            break;
        }
    }
    return worst;
}

std::optional<Finding> CallJudge::doubt_if_constant(Answer& answer,
                                                    const Signature& function) const {
    const std::vector<const Row*> rows = rows_of(function);
    if (std::ranges::count(rows, Row::Wants::boolean, &Row::wants) == std::ssize(rows) ||
        std::ranges::any_of(rows, &Row::is_watched)) {
        return std::nullopt;
    }
    Caller& own = caller(answer, function, {});
    const Value& result = own.outcome(rows.front()->cases).value;
    bool fails_another = false;
    for (const auto& table : answer.context().part<CallJudges>()->all) {
        for (const Row* row : table->rows_of(function)) {
            Caller& other = table->caller(answer, function, {});
            for (std::span<const Case> rest = row->cases; !rest.empty(); rest = rest.subspan(1)) {
                if (other.obstacle() || other.outcome(rest).failure ||
                    !same_value(other.outcome(rest).value, result, std::nullopt)) {
                    return std::nullopt;
                }
            }
            fails_another = fails_another || table->judge(answer, function).finding.is_no();
        }
    }
    if (!fails_another) {
        return std::nullopt;
    }
    return Finding::cannot_tell(
               own.evidence(fmt::format(
                   "`{}` gave {} for every call that was tried, so it may be right here by "
                   "chance. Your teacher will look at it.",
                   function.name, shorten(shown(result, traits_of(answer)), 200))))
        .named("constant");
}

std::optional<Value> CallJudge::result_of(const Context& context, const Row& row,
                                          std::size_t index) const {
    if (row.wants == Row::Wants::reference) {
        return reference_values(context, row)[index];
    }
    if (row.wants == Row::Wants::truthy || row.wants == Row::Wants::falsy) {
        return Value{Value::Kind::boolean, row.wants == Row::Wants::truthy ? "1" : "0"};
    }
    return row.values.size() == 1 ? std::optional(row.values.front()) : std::nullopt;
}

CallVerdict CallJudge::judge_row(Answer& answer, Caller& caller, const Row& row,
                                 std::span<const Case> cases) const {
    if (row.wants == Row::Wants::mixed) {
        return {judge_mixed(answer, caller, cases), std::numeric_limits<double>::max()};
    }
    const bool compares = row.wants == Row::Wants::reference;
    const std::span<const Value> values =
        compares ? reference_values(answer.context(), row) : row.values;
    const languages::CallTraits& traits = traits_of(answer);
    std::optional<Finding> doubt;
    const Case* doubted = nullptr;
    std::size_t right = 0;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        if (row.is_watched()) {
            const auto found =
                judge_effects(answer, caller, row, cases.subspan(index), table_.within);
            if (found && !found->is_yes()) {
                return {*found, size_of(cases[index])};
            }
            if (found) {
                continue;
            }
        }
        const CallOutcome& outcome = caller.outcome(cases.subspan(index));
        const Wanted wanted{row.wants, compares ? values.subspan(index, 1) : values};
        if (outcome.failure && outcome.failure->is_unsure() && !outcome.was_costly) {
            if (!doubt) {
                doubt = outcome.failure;
                doubted = &cases[index];
            }
        } else if (outcome.failure) {
            return {failure_of(caller.written(cases[index], cases), *outcome.failure),
                    size_of(cases[index])};
        } else if (wanted.is_met_by(outcome.value, table_.within) ||
                   (traits.plain_arrays && wanted.is_met_as_truth(outcome.value))) {
            ++right;
        } else if (caller.has_writable_parameter() && wanted.may_lie_elsewhere(outcome.value)) {
            return {caller.unable("it may give its result through a pointer")};
        } else {
            Evidence wrong = caller.evidence(
                fmt::format("{} gave {}; it should be {}.{}", caller.written(cases[index], cases),
                            shorten(shown(outcome.value, traits), 200),
                            wanted.described(traits, table_.within), printing_hint(outcome)));
            return {Finding::no(Proof::run(Driven::as_meant), std::move(wrong),
                                fault_of_result(answer, caller, outcome))
                        .named(key_of(cases[index]) + wanted.described(traits, table_.within)),
                    size_of(cases[index])};
        }
    }
    if (doubt && right > 0) {
        doubt->evidence.message +=
            fmt::format(" {} could not be tried; the {} that could, of {}, gave the right answer.",
                        caller.written(*doubted, cases), right, cases.size());
    }
    return {doubt.value_or(Finding::yes())};
}

/// What the reference's values for a row are stored under.
std::string CallJudge::question(const Row& row) const {
    std::string all = row.function + " " + join(table_.globals, " ") + fingerprint_of(setup_);
    for (const Case& one : row.cases) {
        all += key_of(one);
    }
    return "call-" + fingerprint(all);
}

/// Worked out once for the class, in a sandbox that no student's program uses.
const Values& CallJudge::reference_values(const Context& context, const Row& row) const {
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
    Caller& caller = Caller::of(reference, row.signature(), table_.globals, setup_);
    Values values;
    for (std::span<const Case> rest = row.cases; !rest.empty(); rest = rest.subspan(1)) {
        const auto& failure = caller.obstacle() ? caller.obstacle() : caller.outcome(rest).failure;
        if (failure) {
            throw GraderFault(fmt::format("`{}` failed in the reference {}: {}", row.function,
                                          context.references.front().id,
                                          failure->evidence.message));
        }
        values.push_back(caller.outcome(rest).value);
    }
    return reference_values_[&row] = std::move(values);
}

}  // namespace grader::check
