#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/game/judge/findings.hpp"
#include "grader/kinds/game/judge/judge.hpp"
#include "grader/kinds/game/judge/views.hpp"

namespace grader::check::game {
namespace {

/// One call of a job's subprogram.
struct Result {
    const GameTurn* turn = nullptr;
    std::optional<Value> value;
    bool announced = false;
    bool due = false;  ///< The reference would return true.

    bool said_true() const { return is_true(value); }
    bool said_false() const { return is_false(value); }
    bool said_nothing() const { return !value || value->kind == Value::Kind::none; }
};
using Results = std::vector<Result>;

Results results_of(const Observations& seen, const Job& job, const std::string& subprogram) {
    // One subprogram may do two jobs, and return true for either.
    const auto is_due_to_another = [&](const State& state) {
        return std::ranges::any_of(seen.code.subprograms, [&](const auto& other) {
            return other.first != &job && other.first->is_due(state) &&
                   other.second.name == subprogram;
        });
    };
    Results all;
    for (const Move& arrival : seen.model.arrivals) {
        const GameTurn* view = view_of(seen, &job, arrival.to);
        const GameTurn::Call* call = view != nullptr ? view->call_after(subprogram) : nullptr;
        if (call != nullptr && (call->result || !view->mishap) && !is_due_to_another(arrival.to)) {
            all.push_back({view, call->result, announces(seen, *view, job) == text::Likeness::yes,
                           job.is_due(arrival.to)});
        }
    }
    return all;
}

bool is_ever_rightly_true(const Results& all) {
    return std::ranges::any_of(all, [](const Result& one) { return one.due && one.said_true(); });
}

/// A result should agree with the subprogram's own message. Where there is never a message, it
/// should be true in at least one of the states where that is due.
const Result* first_missing_true(const Results& all) {
    const bool speaks = std::ranges::any_of(all, &Result::announced);
    const bool ever_true = std::ranges::any_of(all, &Result::said_true);
    const bool ever_false = std::ranges::any_of(all, &Result::said_false);
    const auto found = std::ranges::find_if(all, [&](const Result& one) {
        return !one.said_true() &&
               (speaks ? one.announced && (one.due || ever_false)
                       : one.due && !is_ever_rightly_true(all) && (ever_true || !one.said_false()));
    });
    return found == all.end() ? nullptr : &*found;
}

/// A silent subprogram that is true too often has a wrong test, not a wrong result.
const Result* first_missing_false(const Results& all) {
    const bool has_own_test = std::ranges::none_of(all, &Result::announced) &&
                              is_ever_rightly_true(all) &&
                              std::ranges::any_of(all, &Result::said_false);
    const auto found = std::ranges::find_if(all, [&](const Result& one) {
        return one.said_true() ? !one.announced && !one.due && !has_own_test : !one.said_false();
    });
    return found == all.end() ? nullptr : &*found;
}

/// Whether it gives text just when it should give true, and otherwise nothing or empty text.
bool returns_its_message(const Results& all) {
    const auto has_text = [](const Result& one) {
        return one.value && one.value->kind == Value::Kind::string && !one.value->text.empty();
    };
    return std::ranges::any_of(all, has_text) && std::ranges::all_of(all, [&](const Result& one) {
               return !one.said_true() && has_text(one) == one.due;
           });
}

Fault fault_in(const Result& wrong, const char* if_nothing) {
    if (wrong.said_true() || wrong.said_false()) {
        return Fault::wrong(wrong.said_true() ? "true for false" : "false for true");
    }
    return Fault::wrong(wrong.said_nothing() ? if_nothing : "not a truth value");
}

/// Whether a flag, a `break`, a `return` or an exit stands beside one of the job's messages.
bool signals_beside_message(const Observations& seen, const Job& job, const GameTurn* example) {
    const auto own =
        example != nullptr && example->after ? own_words(seen, job, *example->after) : std::nullopt;
    return std::ranges::any_of(seen.code.strings, [&](const Code::String& string) {
        return string.beside_signal &&
               (trim(string.text) == own || std::ranges::any_of(job.facts, [&](const Fact* fact) {
                    return seen.facts.says(*fact, string.text) != text::Likeness::no;
                }));
    });
}

}  // namespace

Finding returns_its_result(const Observations& seen, const Job& job) {
    const Code::Subprogram& subprogram = *seen.subprogram_for(&job);
    const Results all = results_of(seen, job, subprogram.name);
    const Result* untrue = first_missing_true(all);
    if (const Result* wrong = untrue != nullptr ? untrue : first_missing_false(all)) {
        const bool lacks_only_false =
            untrue == nullptr && !std::ranges::all_of(all, &Result::said_nothing);
        Finding finding = wrong_turn(
            seen, *wrong->turn,
            fmt::format("`{}` should then return {}, but it returns {}.", subprogram.name,
                        wrong->announced || wrong->due, spelled(wrong->value)),
            fault_in(*wrong, lacks_only_false ? "no false" : "no result"));
        finding.evidence.source = subprogram.line;
        return returns_its_message(all) ? ruled(seen.rules.rulings.message_as_result, finding)
                                        : finding;
    }
    if (subprogram.returns_true_and_false || (std::ranges::any_of(all, &Result::said_true) &&
                                              std::ranges::any_of(all, &Result::said_false))) {
        return Finding::yes({.source = subprogram.line});
    }
    return by_reading(
        seen, subprogram.has_return,
        fmt::format("`{}` should return true or false, but it returns nothing.", subprogram.name));
}

Finding signals_its_result(const Observations& seen, const Job& job) {
    const GameTurn* example = nullptr;
    bool stops = false;
    bool goes_on = false;
    for (const Move& arrival : seen.model.arrivals) {
        if (const GameTurn* turn = seen.turn_in(arrival.to);
            turn != nullptr && job.is_due(arrival.to)) {
            example = example == nullptr ? turn : example;
            stops = stops || turn->ending == Ending::stops;
        } else if (turn != nullptr) {
            goes_on = goes_on || turn->ending == Ending::asks || turn->ending == Ending::runs_on;
        }
    }
    if ((stops && goes_on) || signals_beside_message(seen, job, example)) {
        return Finding::yes();
    }
    const std::string what =
        "The main program should then set a flag, break out of the loop, or exit.";
    return example != nullptr ? wrong_turn(seen, *example, what, Fault::wrong("no result"))
                              : Finding::no(seen.code.absence, {what}, Fault::wrong("no result"));
}

}  // namespace grader::check::game
