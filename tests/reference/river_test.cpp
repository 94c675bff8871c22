#include <map>
#include <queue>
#include <set>
#include <string>
#include <vector>

#include "reference/river/farmer.hpp"
#include "reference/river/munchkins.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

namespace farmer = river::farmer;
namespace munchkins = river::munchkins;

/// By name: "ewee" has the hunter alone on the far bank.
std::map<std::string, farmer::State> every_farmer_state() {
    std::map<std::string, farmer::State> states;
    for (unsigned bits = 0; bits < 16; ++bits) {
        std::string name;
        const auto bank = [&](unsigned bit) {
            name += (bits & bit) != 0 ? 'w' : 'e';
            return name.back() == 'w' ? farmer::Bank::far : farmer::Bank::start;
        };
        const farmer::State state{bank(1), bank(2), bank(4), bank(8)};
        states[name] = state;
    }
    return states;
}

/// With counts one past each end.
std::vector<munchkins::State> every_munchkin_state() {
    std::vector<munchkins::State> states;
    for (int small = -1; small <= 4; ++small) {
        for (int big = -1; big <= 4; ++big) {
            states.push_back({small, big, munchkins::left});
            states.push_back({small, big, munchkins::right});
        }
    }
    return states;
}

int fewest_crossings(const munchkins::Puzzle& puzzle) {
    std::map<munchkins::State, int> distance{{munchkins::start(puzzle), 0}};
    std::queue<munchkins::State> waiting({munchkins::start(puzzle)});
    for (; !waiting.empty(); waiting.pop()) {
        const munchkins::State state = waiting.front();
        if (munchkins::goal(state)) {
            return distance[state];
        }
        for (const munchkins::State& next : every_munchkin_state()) {
            if (munchkins::is_crossing(state, next, puzzle) && munchkins::legal(next, puzzle) &&
                distance.emplace(next, distance[state] + 1).second) {
                waiting.push(next);
            }
        }
    }
    return -1;
}

}  // namespace

TEST_CASE("The farmer has ten legal states and one goal", "[river]") {
    const std::set<std::string> safe{"eeee", "eeew", "eewe", "ewee", "ewew",
                                     "wwww", "wwwe", "wwew", "weww", "wewe"};
    for (const auto& [name, state] : every_farmer_state()) {
        INFO(name);
        CHECK(farmer::legal(state) == safe.contains(name));
        CHECK(farmer::goal(state) == (name == "wwww"));
    }
}

TEST_CASE("The farmer has twenty legal moves, and takes only what is beside him", "[river]") {
    const auto states = every_farmer_state();
    int moves = 0;
    for (const auto& from : states) {
        for (const auto& to : states) {
            if (farmer::legal(from.second) && farmer::legal(to.second) &&
                farmer::passenger_between(from.second, to.second)) {
                ++moves;
            }
        }
    }
    CHECK(moves == 20);
    CHECK(farmer::cross(states.at("eeee"), farmer::Passenger::animal) == states.at("wewe"));
    CHECK(farmer::cross(states.at("wewe"), farmer::Passenger::nobody) == states.at("eewe"));
    CHECK_FALSE(farmer::cross(states.at("wewe"), farmer::Passenger::food));
}

TEST_CASE("Munchkins are safe when together, or matched one for one", "[river]") {
    for (const munchkins::State& state : every_munchkin_state()) {
        CAPTURE(state.munchkins, state.monsters, state.boat);
        const bool in_range = state.monsters >= 0 && state.monsters <= 3;
        const bool safe =
            state.munchkins == 0 || state.munchkins == 3 || state.munchkins == state.monsters;
        CHECK(munchkins::legal(state) == (in_range && safe));
        CHECK(munchkins::goal(state) ==
              (state.munchkins == 0 && state.monsters == 0 && state.boat == 1));
    }
}

TEST_CASE("The munchkins' shortest solutions have their known lengths", "[river]") {
    CHECK(fewest_crossings({.capacity = 2}) == 11);
    CHECK(fewest_crossings({.capacity = 3}) == 5);
    CHECK(fewest_crossings({4, 4, 2}) == -1);
    CHECK(fewest_crossings({4, 4, 3}) == 9);
    CHECK(munchkins::cross(munchkins::start(), {1, 1}) == munchkins::State{2, 2, 1});
}

}  // namespace grader::test
