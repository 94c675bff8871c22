#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/game/judge/findings.hpp"
#include "grader/kinds/game/judge/judge.hpp"
#include "grader/kinds/game/judge/views.hpp"

namespace grader::check::game {
namespace {

Finding goes_on(const Observations& seen, const std::vector<const Job*>& endings) {
    // A game that stops on a false alarm has a wrong test, not a wrong loop.
    const auto believes_it_is_over = [&](const GameTurn& turn) {
        return std::ranges::any_of(endings, [&](auto* job) { return notices(seen, turn, *job); });
    };
    bool asked_again = false;
    bool crashed = false;
    for (const Move& arrival : seen.model.arrivals) {
        const GameTurn* turn = arrival.ends ? nullptr : seen.turn_in(arrival.to);
        if (turn == nullptr || (turn->ending == Ending::stops && believes_it_is_over(*turn))) {
            continue;
        }
        if (turn->ending == Ending::asks) {
            asked_again = true;
        } else if (turn->ending == Ending::crashes || (turn->mishap && turn->mishap->is_unsure())) {
            crashed = true;
        } else if (turn->after || !asked_again) {
            return wrong_turn(
                seen, *turn, "The game is not over, so your program should ask for the next move.");
        }
    }
    return asked_again || (!crashed && seen.code.may_repeat)
               ? Finding::yes()
               : by_reading(seen, seen.code.may_repeat,
                            "Your program has no loop, so it ends after one move.");
}

Finding stops_for(const Observations& seen, const Job& job) {
    const Code::Subprogram* subprogram = seen.subprogram_for(&job);
    const bool heeded = subprogram != nullptr && subprogram->result_is_used;
    const GameTurn* stopped = nullptr;
    const GameTurn* ignored = nullptr;  // It notices the ending, and goes on.
    const GameTurn* missed = nullptr;
    bool gave_a_result = false;
    for (const Move& arrival : seen.model.arrivals) {
        const GameTurn* turn = job.is_due(arrival.to) ? seen.turn_in(arrival.to) : nullptr;
        if (turn == nullptr) {
            continue;
        }
        const auto result = result_of(seen, *turn, job);
        gave_a_result = gave_a_result || (result && parse_number(result->text));
        if (turn->ending == Ending::stops || turn->ending == Ending::crashes) {
            stopped = turn;
        } else if (notices(seen, *turn, job) &&
                   (is_true(result) || !heeded || (stopped == nullptr && !gave_a_result))) {
            ignored = ignored == nullptr ? turn : ignored;
        } else {
            missed = missed == nullptr ? turn : missed;
        }
    }
    const std::string should_stop = "The game is then over, so your program should stop.";
    if (ignored != nullptr) {
        return wrong_turn(seen, *ignored, should_stop);
    }
    if (stopped != nullptr && stopped->offers_another_game) {
        return ruled(seen.rules.rulings.play_again,
                     wrong_turn(seen, *stopped, should_stop + " It offers another game."));
    }
    // A loop that heeds a subprogram is right even if the subprogram is wrong.
    if (stopped != nullptr ||
        (heeded && (gave_a_result || (missed == nullptr && subprogram->is_called &&
                                      subprogram->returns_true_and_false)))) {
        return Finding::yes();
    }
    if (missed == nullptr || (!missed->after && seen.may_do(job))) {
        return by_reading(
            seen, seen.may_do(job),
            fmt::format("Nothing does the job of `{}`, so the game cannot end there.", job.name));
    }
    return blame_if_absent(seen, &job, wrong_turn(seen, *missed, should_stop));
}

/// An ending with no test at all may be forgiven, if the loop stops on another.
Findings stops_for_each(const Observations& seen, const std::vector<const Job*>& endings) {
    Findings all;
    for (const Job* job : endings) {
        all.push_back(stops_for(seen, *job));
    }
    const bool stops_on_one = std::ranges::any_of(all, &Finding::is_yes);
    const bool may_stop_on_one = std::ranges::any_of(all, &Finding::is_unsure);
    const Finding::Outcome ruling = seen.rules.rulings.ending_not_written;
    for (std::size_t index = 0; index < all.size(); ++index) {
        Finding& ending = all[index];
        if (!ending.is_no() || ending.faults.front() != Fault::absent(endings[index]->name)) {
            continue;
        }
        if (stops_on_one) {
            ending.evidence.message +=
                " It has no test for that, but its loop does stop on the other ending.";
            ending = ruled(ruling, ending);
        } else if (may_stop_on_one && ruling != Finding::Outcome::no) {
            ending =
                ending.in_doubt("Your teacher will read whether it stops on the other ending.");
        }
    }
    return all;
}

}  // namespace

Finding repeats_until(const Observations& seen, const std::vector<const Job*>& endings) {
    if (!seen.asks || !seen.code.has_logic) {
        const bool written =
            seen.code.may_repeat && seen.code.has_logic &&
            std::ranges::all_of(endings, [&](auto* job) { return seen.may_do(*job); });
        return by_reading(seen, written,
                          "Your program has no loop that goes on until the game is over.");
    }
    Finding finding = goes_on(seen, endings);
    for (const Finding& ending : stops_for_each(seen, endings)) {
        finding.add(ending);
    }
    for (const Job* job : endings) {
        if (const Code::Subprogram* test = seen.subprogram_for(job);
            test != nullptr && test->was_mended) {
            finding.add(Finding::cannot_tell(
                {.message = fmt::format("The game repeats and stops only once `{}` is called, with "
                                        "brackets. Your teacher will decide whether that counts.",
                                        test->name),
                 .source = test->named_only}));
        }
    }
    if (seen.cut_short) {
        finding.add(ruled(seen.rules.rulings.fixed_turns,
                          wrong_turn(seen, *seen.cut_short,
                                     "The game is not over, but your program ends. It should go on "
                                     "for as many moves as it takes.")));
    }
    return finding;
}

}  // namespace grader::check::game
