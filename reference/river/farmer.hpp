#pragma once

#include <initializer_list>
#include <optional>

/// A farmer rows three things over a river, one at a time. Left alone, the hunter (a fox or a
/// wolf) eats the animal (a chicken or a goat), and the animal eats the food (grain or a cabbage).
namespace river::farmer {

enum class Bank { start, far };

enum class Passenger { nobody, hunter, animal, food };

struct State {
    Bank farmer = Bank::start;
    Bank hunter = Bank::start;
    Bank animal = Bank::start;
    Bank food = Bank::start;

    friend constexpr bool operator==(const State&, const State&) = default;
};

constexpr Bank opposite(Bank bank) {
    return bank == Bank::start ? Bank::far : Bank::start;
}

constexpr bool animal_is_eaten(const State& state) {
    return state.hunter == state.animal && state.animal != state.farmer;
}

constexpr bool food_is_eaten(const State& state) {
    return state.animal == state.food && state.animal != state.farmer;
}

constexpr bool legal(const State& state) {
    return !animal_is_eaten(state) && !food_is_eaten(state);
}

constexpr bool goal(const State& state) {
    return state == State{Bank::far, Bank::far, Bank::far, Bank::far};
}

/// The state after a crossing, legal or not. Nothing if the passenger is on the other bank.
constexpr std::optional<State> cross(State state, Passenger passenger) {
    Bank* carried = &state.farmer;
    if (passenger == Passenger::hunter) {
        carried = &state.hunter;
    } else if (passenger == Passenger::animal) {
        carried = &state.animal;
    } else if (passenger == Passenger::food) {
        carried = &state.food;
    }
    if (*carried != state.farmer) {
        return std::nullopt;
    }
    const Bank arrival = opposite(state.farmer);
    *carried = arrival;
    state.farmer = arrival;
    return state;
}

/// Who was in the boat with the farmer. Nothing if no one crossing joins the two states.
constexpr std::optional<Passenger> passenger_between(const State& before, const State& after) {
    for (const Passenger passenger :
         {Passenger::nobody, Passenger::hunter, Passenger::animal, Passenger::food}) {
        if (cross(before, passenger) == after) {
            return passenger;
        }
    }
    return std::nullopt;
}

}  // namespace river::farmer
