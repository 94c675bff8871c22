#include <algorithm>
#include <deque>

#include "grader/marking/playground.hpp"
#include "reference/river/farmer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

namespace puzzle = river::farmer;

std::string fox_screen_for(const puzzle::State& state) {
    const auto names_on = [&](puzzle::Bank bank) {
        return std::string(state.farmer == bank ? "Farmer\n" : "") +
               (state.hunter == bank ? "Fox\n" : "") + (state.animal == bank ? "Chicken\n" : "") +
               (state.food == bank ? "Grain\n" : "");
    };
    const std::string rule = "-----------------------\n";
    const std::string banks = rule + "This side of the river:\n" + names_on(puzzle::Bank::start) +
                              "\nThe other side of the river:\n" + names_on(puzzle::Bank::far) +
                              rule;
    if (!puzzle::legal(state)) {
        return banks + (puzzle::animal_is_eaten(state) ? "The fox ate the chicken.\n"
                                                       : "The chicken ate the grain.\n");
    }
    return banks + (puzzle::goal(state)
                        ? "You solved the puzzle.\n"
                        : "Which item will you take in your rowboat to the other side?\n"
                          "fox, chicken, grain or farmer?\nChoose: ");
}

}  // namespace

TEST_CASE("The reference games are right on all 36 moves", "[fox]") {
    const Workspace space;
    const std::string name = GENERATE("game.py", "game.cpp", "game.js");
    const marking::Marker marker("fox-chicken-grain");
    marking::Playground game(
        marker, {.files = {{name, read_file(source_path("reference/fox-chicken-grain/" + name))}}});
    std::deque<std::pair<puzzle::State, Strings>> reached{{}};
    int moves = 0;
    int endings = 0;
    int impossible = 0;
    for (std::size_t index = 0; index < reached.size(); ++index) {
        for (const auto& [choice, passenger] : {std::pair{"farmer", puzzle::Passenger::nobody},
                                                std::pair{"fox", puzzle::Passenger::hunter},
                                                std::pair{"chicken", puzzle::Passenger::animal},
                                                std::pair{"grain", puzzle::Passenger::food}}) {
            auto [state, path] = reached[index];
            path.emplace_back(choice);
            INFO(join(path, " "));
            marking::Playground::Turn turn = game.start();
            for (const std::string& line : path) {
                turn = game.send(line);
            }
            const auto crossed = puzzle::cross(state, passenger);
            const puzzle::State after = crossed.value_or(state);
            const bool ends = !puzzle::legal(after) || puzzle::goal(after);
            CHECK(turn.output == fox_screen_for(after));
            CHECK(turn.waiting == !ends);
            ++moves;
            endings += ends ? 1 : 0;
            impossible += crossed ? 0 : 1;
            if (!ends &&
                std::ranges::none_of(reached, [&](auto& known) { return known.first == after; })) {
                reached.emplace_back(after, path);
            }
        }
    }
    CHECK(std::tuple(moves, endings, impossible) == std::tuple(36, 8, 10));
}

}  // namespace grader::test
