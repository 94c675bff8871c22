#pragma once

#include <mutex>

#include "grader/kinds/checker/checker.hpp"

namespace grader::check::logic {

/// One character for each part: the digit of its value, or `?` if it has none.
using State = std::string;
using Move = std::pair<State, State>;

/// The puzzle, as the rubric's checker has ruled on each state and each move.
struct Puzzle {
    State start;
    State goal;
    std::map<Move, std::string> legal;    ///< From reachable states, with the action of each.
    std::map<Move, std::string> refused;  ///< With the reason.
    std::set<State> reachable;
    std::vector<std::vector<State>> solutions;  ///< With no repeated state, shortest first.

    std::size_t fewest_moves() const { return solutions.front().size() - 1; }
};

/// Something that students call by various words.
struct Named {
    std::string name;
    Strings words;
};

/// The top-level key `state_space:`.
class StateSpace {
public:
    explicit StateSpace(yaml::Fields& fields);

    Strings parts;
    std::vector<Strings> spellings;  ///< Each has a word for each value; the first is the rubric's.
    State start;
    bool any_order = false;
    std::string relation;
    std::vector<Named> actions;  ///< The last is also that of a step that names no other.
    std::vector<Named> searches;
    long inferences = 0;

    /// Asks the checker, once. Throws GraderFault if its answers make no puzzle.
    const Puzzle& puzzle(Answer& answer) const;

    Strings values_of(const State& state) const;
    /// From the rubric's own words with spaces between them, as the harness reports a state.
    State state_from(std::string_view values) const;
    /// Such as "`(a,b,a)`".
    std::string shown(const State& state) const;

private:
    void read_values(yaml::Fields& fields);
    std::vector<State> all_states() const;
    Puzzle ask_checker(Answer& answer) const;

    Checker rules_;
    mutable std::mutex asking_;
    mutable std::optional<Puzzle> puzzle_;
};

/// The states that `moves` lead to from `start`, and `start` itself.
std::set<State> reachable_from(const State& start, const std::set<Move>& moves);

}  // namespace grader::check::logic
