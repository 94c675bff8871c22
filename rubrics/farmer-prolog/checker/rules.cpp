// Rules on states and moves for `state_space:`, by the `legal` and `goal` checks in reference/.
// Each line is `ID goal STATE` or `ID move STATE STATE`; a state is four banks, `e` or `w`.

#include <iostream>
#include <string>

#include "reference/river/farmer.hpp"

namespace {

namespace farmer = river::farmer;

farmer::State read_state(std::istream& input) {
    farmer::State state;
    for (farmer::Bank* bank : {&state.farmer, &state.animal, &state.hunter, &state.food}) {
        std::string word;
        input >> word;
        *bank = word == "e" ? farmer::Bank::start : farmer::Bank::far;
    }
    return state;
}

std::string name_of(farmer::Passenger passenger) {
    switch (passenger) {
    case farmer::Passenger::hunter:
        return "wolf";
    case farmer::Passenger::animal:
        return "goat";
    case farmer::Passenger::food:
        return "cabbage";
    default:
        return "alone";
    }
}

std::string ruling_on(const farmer::State& before, const farmer::State& after) {
    const auto passenger = farmer::passenger_between(before, after);
    if (!passenger) {
        return "no: the farmer must cross, alone or with one thing from his own bank.";
    }
    if (!farmer::legal(after)) {
        return farmer::animal_is_eaten(after) ? "no: the wolf is left with the goat."
                                              : "no: the goat is left with the cabbage.";
    }
    return "yes: " + name_of(*passenger);
}

}  // namespace

int main() {
    for (std::string id, question; std::cin >> id >> question;) {
        const farmer::State state = read_state(std::cin);
        if (question == "goal") {
            std::cout << id << (farmer::goal(state) ? ": yes\n" : ": no\n");
        } else {
            std::cout << id << ": " << ruling_on(state, read_state(std::cin)) << '\n';
        }
    }
}
