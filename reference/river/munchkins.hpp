#pragma once

#include <tuple>

/// Monsters and munchkins share a boat over a river. Munchkins must never be outnumbered.
namespace river::munchkins {

constexpr int left = -1;
constexpr int right = 1;

struct Puzzle {
    int munchkins = 3;
    int monsters = 3;
    int capacity = 2;
};

/// Who is on the left bank, and where the boat is.
struct State {
    int munchkins = 0;
    int monsters = 0;
    int boat = left;

    friend constexpr bool operator==(const State&, const State&) = default;
    friend constexpr bool operator<(const State& one, const State& other) {
        return std::tie(one.munchkins, one.monsters, one.boat) <
               std::tie(other.munchkins, other.monsters, other.boat);
    }
};

/// Who is in the boat.
struct Load {
    int munchkins = 0;
    int monsters = 0;

    friend constexpr bool operator==(const Load&, const Load&) = default;
};

constexpr State start(const Puzzle& puzzle = {}) {
    return {puzzle.munchkins, puzzle.monsters, left};
}

constexpr bool bank_is_safe(int munchkins, int monsters) {
    return munchkins >= 0 && monsters >= 0 && (munchkins == 0 || munchkins >= monsters);
}

constexpr bool legal(const State& state, const Puzzle& puzzle = {}) {
    return bank_is_safe(state.munchkins, state.monsters) &&
           bank_is_safe(puzzle.munchkins - state.munchkins, puzzle.monsters - state.monsters);
}

constexpr bool goal(const State& state) {
    return state == State{0, 0, right};
}

/// The state after a crossing, legal or not.
constexpr State cross(const State& state, const Load& load) {
    return {state.munchkins + state.boat * load.munchkins,
            state.monsters + state.boat * load.monsters, -state.boat};
}

/// Who left the boat's bank. A count is negative if creatures went the other way.
constexpr Load load_between(const State& before, const State& after) {
    return {before.boat * (after.munchkins - before.munchkins),
            before.boat * (after.monsters - before.monsters)};
}

constexpr bool boat_can_carry(const Load& load, const Puzzle& puzzle = {}) {
    const int aboard = load.munchkins + load.monsters;
    return load.munchkins >= 0 && load.monsters >= 0 && aboard >= 1 && aboard <= puzzle.capacity;
}

/// Whether one crossing joins the two states, legal or not.
constexpr bool is_crossing(const State& before, const State& after, const Puzzle& puzzle = {}) {
    return after.boat == -before.boat && boat_can_carry(load_between(before, after), puzzle);
}

}  // namespace river::munchkins
