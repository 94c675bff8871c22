#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/game/judge/findings.hpp"
#include "grader/kinds/game/judge/judge.hpp"
#include "grader/kinds/game/judge/views.hpp"

namespace grader::check::game {
namespace {

enum class Doing { never, before_the_move, after_the_move };

/// Whether the game stops in the job's states, and goes on wherever the reference's does.
bool stops_just_there(const Observations& seen, const Job& job) {
    return std::ranges::all_of(seen.model.arrivals, [&](const Move& arrival) {
        const bool due = job.is_due(arrival.to);
        const GameTurn* turn = seen.turn_in(arrival.to);
        return (arrival.ends && !due) || (turn != nullptr && turn->after &&
                                          turn->ending == (due ? Ending::stops : Ending::asks));
    });
}

/// Whether the job's message is given after some moves, and not after others.
bool speaks_at_times(const Observations& seen, const Job& job) {
    std::set<bool> announced;
    for (const Move& arrival : seen.model.arrivals) {
        if (const GameTurn* turn = seen.turn_in(arrival.to)) {
            announced.insert(announces(seen, *turn, job) != text::Likeness::no ||
                             (job.is_due(arrival.to) && own_words(seen, job, arrival.to)));
        }
    }
    return announced.size() == 2;
}

/// For a job that has no subprogram.
Doing done_in_main(const Observations& seen, const Job& job) {
    for (const Fact* fact : job.facts) {
        const Listing listing =
            fact->kind == Fact::Kind::message ? Listing{} : shows_listing(seen, *fact, {});
        if (listing.follows_state) {
            return listing.only_before_move ? Doing::before_the_move : Doing::after_the_move;
        }
    }
    if (!job.when || !seen.code.has_logic) {
        return Doing::never;
    }
    if (speaks_at_times(seen, job) || stops_just_there(seen, job)) {
        return Doing::after_the_move;
    }
    const bool in_opening = std::ranges::any_of(seen.openings, [&](const auto& opening) {
        return job.is_due(opening.first) &&
               announces(seen, opening.second, job) == text::Likeness::yes;
    });
    return in_opening ? Doing::before_the_move : Doing::never;
}

Finding not_done(const Observations& seen, const Job& job) {
    const std::string absent = fmt::format(
        "There is no subprogram `{}`, and the main program does not do its job.", job.name);
    const bool was_due =
        seen.driven == Driven::as_meant &&
        std::ranges::any_of(seen.model.arrivals, [&](const Move& arrival) {
            const GameTurn* turn = seen.turn_in(arrival.to);
            return turn != nullptr && turn->after && (!job.when || job.is_due(arrival.to));
        });
    // Setting the variables may take the program past the very test that is looked for.
    const bool was_played = std::ranges::any_of(seen.played(), [&](const GameTurn* turn) {
        return turn->after && (!job.when || job.is_due(*turn->after));
    });
    const bool unseen =
        !was_due || !was_played || !seen.asks || !seen.reads_variables || seen.opening.mishap;
    Finding finding = was_due && !seen.may_do(job)
                          ? Finding::no(seen.code.absence, {absent})
                          : by_reading(seen, unseen && seen.may_do(job), absent);
    if (finding.is_no()) {
        finding.faults = {Fault::absent(job.name)};
    }
    return finding;
}

Finding wrong_subprogram(const Code::Subprogram& subprogram, const std::string& what,
                         Fault fault = {}) {
    return Finding::no(Proof::quoted_line(),
                       {.message = "`" + subprogram.name + "` " + what, .source = subprogram.line},
                       std::move(fault));
}

Finding subprogram_runs(const Observations& seen, const Code::Subprogram& subprogram) {
    if (!subprogram.is_called) {
        Finding finding = wrong_subprogram(subprogram, "is never called.");
        if (subprogram.named_only) {
            finding.evidence.source = subprogram.named_only;
            finding.evidence.message +=
                fmt::format(" Line {} only names it: to call it, write `{}()`.",
                            subprogram.named_only->number, subprogram.name);
        }
        return finding;
    }
    if (!seen.asks || !seen.reports_calls) {
        return by_reading(seen, true);
    }
    if (subprogram.only_outside_loop) {
        return wrong_subprogram(subprogram,
                                "is called outside the loop, so it does not run after each move.");
    }
    const GameTurn* missed = nullptr;
    bool forestalled = false;
    for (const Move& arrival : seen.model.arrivals) {
        const GameTurn* turn = seen.turn_in(arrival.to);
        if (turn == nullptr) {
            continue;
        }
        if (turn->call_after(subprogram.name) != nullptr) {
            return Finding::yes({.source = subprogram.line});
        }
        // A test that comes first, and ends the game, keeps this one from being reached.
        if (std::ranges::any_of(seen.rules.jobs,
                                [&](const Job& other) { return notices(seen, *turn, other); })) {
            forestalled = true;
        } else if (missed == nullptr) {
            missed = turn;
        }
    }
    if (missed == nullptr && forestalled) {
        return Finding::yes({.source = subprogram.line});
    }
    return missed == nullptr || missed->mishap
               ? by_reading(seen, true)
               : wrong_turn(seen, *missed,
                            fmt::format("`{}` should then run, but it does not run after the move.",
                                        subprogram.name));
}

/// Shown at the top of the loop, and nowhere else, the state follows every move but the last.
const GameTurn* ending_left_unshown(const Observations& seen, const Job& job) {
    const Code::Subprogram* subprogram = seen.subprogram_for(&job);
    std::vector<const GameTurn*> endings = seen.played();
    std::erase_if(endings,
                  [](auto* turn) { return !turn->moved() || turn->ending != Ending::stops; });
    if (job.when || job.facts.empty() || endings.empty()) {
        return nullptr;
    }
    const Fact& fact = *job.facts.front();
    const auto calls_it = [&](const GameTurn* turn) {
        return std::ranges::count(turn->calls, subprogram->name, &GameTurn::Call::subprogram) > 0;
    };
    const bool unshown = subprogram != nullptr && seen.reports_calls
                             ? subprogram->calls == 1 && calls_it(&seen.opening) &&
                                   std::ranges::none_of(endings, calls_it)
                             : fact.kind != Fact::Kind::message &&
                                   seen.strings_for(fact).size() <= 1 &&
                                   shows_listing(seen, fact, {}).only_before_choices;
    return unshown ? endings.front() : nullptr;
}

}  // namespace

Finding is_written(const Observations& seen, const Job& job, std::optional<long> parameters) {
    const Code::Subprogram* subprogram = seen.subprogram_for(&job);
    if (subprogram == nullptr) {
        const std::string what =
            fmt::format("There is no subprogram `{}`: the main program does its job.", job.name);
        return done_in_main(seen, job) == Doing::never
                   ? not_done(seen, job)
                   : ruled(seen.rules.rulings.job_in_main, Finding::no(seen.code.absence, {what}));
    }
    // In code too broken to parse, a heading alone can pass for a subprogram.
    if (seen.obstacle && !seen.code.garbled.empty() && !subprogram->prints &&
        !subprogram->has_return) {
        return by_reading(seen, true);
    }
    if (!parameters || subprogram->parameters == *parameters) {
        return Finding::yes({.source = subprogram->line});
    }
    const std::string wanted =
        *parameters == 0 ? "no parameters" : counted(static_cast<double>(*parameters), "parameter");
    return wrong_subprogram(
        *subprogram,
        fmt::format("should take {}, but it takes {}.", wanted, subprogram->parameters),
        Fault::wrong("parameters"));
}

Finding runs_after_move(const Observations& seen, const Job& job) {
    Finding finding;
    if (const Code::Subprogram* subprogram = seen.subprogram_for(&job)) {
        finding = subprogram_runs(seen, *subprogram);
    } else if (const Doing doing = done_in_main(seen, job); doing == Doing::never) {
        finding = not_done(seen, job);
    } else if (doing == Doing::before_the_move) {
        finding = Finding::no(
            Proof::run(Driven::as_meant),
            {"This is done before the move. It should come after it.", seen.opening.conversation});
    }
    if (const GameTurn* unshown = finding.is_yes() ? ending_left_unshown(seen, job) : nullptr) {
        return ruled(seen.rules.rulings.shown_before_move,
                     wrong_turn(seen, *unshown,
                                "Your program shows the state before each choice, so the outcome "
                                "of this last one is never shown."));
    }
    return finding;
}

Finding gives_its_result(const Observations& seen, const Job& job) {
    if (seen.subprogram_for(&job) != nullptr) {
        return seen.obstacle ? by_reading(seen, true) : returns_its_result(seen, job);
    }
    return done_in_main(seen, job) == Doing::never ? not_done(seen, job)
                                                   : signals_its_result(seen, job);
}

}  // namespace grader::check::game
