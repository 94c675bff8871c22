#pragma once

#include "grader/kinds/game/judge/judge.hpp"

namespace grader::test {

/// A game of one variable, in which `up` climbs from rung 0 to rung 3 and wins. `seen` starts as
/// what a right answer shows, and a test then spoils it.
struct Ladder {
    using GameTurn = check::game::GameTurn;
    using Value = check::game::Value;

    Ladder() {
        facts.all = {{.name = "won", .example = "Top reached", .wordings = {{"top", "reached"}}},
                     {.name = "over", .example = "Game over", .wordings = {{"game", "over"}}}};
        rules.jobs = {{"at_top", {&facts.all[0], &facts.all[1]}}};
        rules.jobs[0].when.emplace([](const check::game::State& state) { return state[0] == 3; });
        Strings path;
        for (long rung = 1; rung <= 3; ++rung) {
            path.emplace_back("up");
            model.moves.push_back(
                {{rung - 1}, "up", {rung}, rung == 3, rung == 3 ? "Top reached\n" : "Go?", path});
        }
        model.arrivals = model.moves;
        seen.code = {.is_readable = true, .strings = {{"Top reached"}}, .variables = {{"rung"}}};
        seen.code.subprograms[&job()] = {.name = "at_top", .line = SourceLine{"a", 1}};
        seen.asks = seen.reads_variables = seen.reports_calls = true;
        for (const check::game::Move& move : model.moves) {
            seen.moves[&move] = {
                .move = &move,
                .path = move.path,
                .typed = {move.choice},
                .text = move.text,
                .ending = move.ends ? check::game::Ending::stops : check::game::Ending::asks,
                .calls = {{"at_top", Value{Value::Kind::boolean, move.ends ? "1" : "0"}}},
                .trace = {move.from, move.to},
                .after = move.to};
        }
    }

    const check::game::Job& job() const { return rules.jobs[0]; }
    GameTurn& turn_to(std::size_t rung) { return seen.moves.at(&model.moves.at(rung - 1)); }

    check::Facts facts;
    check::game::Rules rules{.variables = {"rung"}, .choices = {"up"}};
    check::game::Model model{{0}};
    check::game::Observations seen{rules, facts, model};
};

}  // namespace grader::test
