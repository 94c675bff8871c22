#include <fmt/core.h>

#include <algorithm>

#include "grader/check/wording.hpp"
#include "grader/kinds/game/judge/findings.hpp"
#include "grader/kinds/game/judge/judge.hpp"
#include "grader/kinds/game/judge/views.hpp"

namespace grader::check::game {
namespace {

bool is_undone(const GameTurn& turn) {
    return turn.move->changes() && turn.after == turn.move->from &&
           turn.passed_through(turn.move->to);
}

std::string wrong_values(const Observations& seen, const Move& move, const State& after) {
    Strings parts;
    for (std::size_t variable = 0; variable < after.size(); ++variable) {
        const long wanted = move.to[variable];
        const char* should = wanted == move.from[variable] ? "should still be" : "should now be";
        if (after[variable] != wanted) {
            parts.push_back(
                seen.reads_variables
                    ? fmt::format("`{}` {} {}, but it is {}", seen.code.variables[variable].name,
                                  should, as_written(seen.code.variables[variable], wanted),
                                  as_written(seen.code.variables[variable], after[variable]))
                    : fmt::format("`{}` {} {}, but your program shows it as {}",
                                  seen.rules.variables[variable], should, wanted, after[variable]));
        }
    }
    return (move.changes() ? "After that, " : "That last choice should change nothing: ") +
           join(parts, "; ") + ".";
}

/// Named so that the same fault in another move has the same name.
Fault fault_in_move(const Observations& seen, const Move& move, const State& after) {
    if (!move.changes()) {
        return Fault::wrong("moves when it should not");
    }
    if (after == move.from) {
        if (seen.code.idle_moves.contains(&move)) {
            return Fault::wrong("idle statement");
        }
        const bool others_work = std::ranges::any_of(seen.played(), &GameTurn::moved);
        return seen.code.unwritten_moves.contains(&move)
                   ? Fault{}
                   : Fault::wrong(others_work ? "no effect of " + move.choice : "no effect");
    }
    std::string name = "wrong";
    for (std::size_t variable = 0; variable < after.size(); ++variable) {
        const std::string& moved = seen.rules.variables[variable];
        if (after[variable] != move.to[variable]) {
            name += moved == move.choice ? " the chosen one" : " " + moved;
        }
    }
    return Fault::wrong(name);
}

Finding has_result(const Observations& seen, const GameTurn& turn, MoveTest::Result wanted) {
    using Result = MoveTest::Result;
    const Move& move = *turn.move;
    if (turn.mishap && turn.mishap->is_unsure() && turn.after != move.to) {
        return *turn.mishap;
    }
    if (wanted == Result::any || !turn.after || turn.after == move.to) {
        return Finding::yes();
    }
    if (is_undone(turn)) {
        const Finding undone =
            wrong_turn(seen, turn, "Your program makes that move, and then at once undoes it.",
                       Fault::wrong("undone"));
        return wanted == Result::reached ? Finding::yes()
                                         : ruled(seen.rules.rulings.undone_move, undone);
    }
    return wanted == Result::not_undone
               ? Finding::yes()
               : wrong_turn(seen, turn, wrong_values(seen, move, *turn.after),
                            fault_in_move(seen, move, *turn.after));
}

Finding has_words(const Observations& seen, const GameTurn& turn, const MoveTest& test) {
    Finding finding;
    if (const auto said =
            test.says != nullptr ? states(seen, turn, *test.says) : text::Likeness::yes;
        said != text::Likeness::yes) {
        const std::string what = "Your program should then say " + in_quotes(test.says->example);
        finding = said == text::Likeness::near ? Finding::cannot_tell(evidence_of(seen, turn, what))
                                               : wrong_turn(seen, turn, what);
        if (said == text::Likeness::near) {
            finding.evidence.unknowns = {{Unknown::Kind::fact,
                                          seen.facts.nearest_line(*test.says, turn.text),
                                          test.says->name}};
        }
    }
    if (test.never_says != nullptr && states(seen, turn, *test.never_says) == text::Likeness::yes) {
        finding.add(wrong_turn(
            seen, turn, "Your program should not then say " + in_quotes(test.never_says->example),
            Fault::wrong("false alarm")));
    }
    return finding;
}

/// Whether the same choice was seen to make the same change, or to make none, in another state.
bool is_right_elsewhere(const Observations& seen, const Move& move) {
    return std::ranges::any_of(seen.moves, [&](const auto& entry) {
        const Move& other = *entry.first;
        bool alike = other.choice == move.choice && entry.second.after == other.to;
        for (std::size_t index = 0; alike && index < move.to.size(); ++index) {
            alike = other.to[index] - other.from[index] == move.to[index] - move.from[index];
        }
        return alike;
    });
}

}  // namespace

Finding makes_move(const Observations& seen, const Move& move, const MoveTest& test) {
    const GameTurn* turn =
        seen.reads_variables || seen.code.has_logic ? find_in(seen.moves, &move) : nullptr;
    if (turn == nullptr || (test.result != MoveTest::Result::any && !turn->after)) {
        // Another fault keeps play from coming here, and the variables cannot be set.
        if (test.says == nullptr && test.never_says == nullptr && !test.stops &&
            seen.code.has_logic && is_right_elsewhere(seen, move)) {
            return Finding::yes();
        }
        return by_reading(seen, !seen.code.unwritten_moves.contains(&move),
                          "Your program has no code for the choice `" + move.choice + "` here.")
            .named("no code for " + move.choice);
    }
    Finding finding = has_result(seen, *turn, test.result);
    finding.add(has_words(seen, *turn, test));
    if (test.stops && turn->ending != (*test.stops ? Ending::stops : Ending::asks)) {
        finding.add(wrong_turn(
            seen, *turn,
            *test.stops ? "Your program should then end." : "Your program should then ask again.",
            Fault::wrong(*test.stops ? "goes on" : "stops")));
    }
    return finding;
}

}  // namespace grader::check::game
