#pragma once

#include <mutex>

#include "grader/kinds/checker/checker.hpp"
#include "grader/kinds/logic/remarks.hpp"

namespace grader::check::logic {

using languages::Named;
using languages::no_value;
using languages::SpaceTerms;
using languages::State;
using languages::Transition;

/// The searches that a rubric may ask for.
constexpr const char* depth_first_name = "depth-first";
constexpr const char* breadth_first_name = "breadth-first";

inline bool is_whole(const State& state) {
    return state.find(no_value) == State::npos;
}

/// The puzzle, as the rubric's checker has ruled on each state and each move.
struct Puzzle {
    State start;
    State goal;
    std::map<Transition, std::string> legal;    ///< From reachable states, with the action of each.
    std::map<Transition, std::string> refused;  ///< With the reason.
    std::set<State> reachable;
    std::vector<std::vector<State>> solutions;  ///< With no repeated state, shortest first.

    std::size_t fewest_moves() const { return solutions.front().size() - 1; }
};

/// The top-level key `state_space:`.
class StateSpace : public SpaceTerms {
public:
    explicit StateSpace(yaml::Fields& fields);

    bool any_order = false;

    /// Asks the checker, once. Throws GraderFault if its answers make no puzzle.
    const Puzzle& puzzle(Answer& answer) const;

private:
    void read_values(yaml::Fields& fields);
    std::vector<State> all_states() const;
    Puzzle ask_checker(Answer& answer) const;

    Checker rules_;
    mutable std::mutex asking_;
    mutable std::optional<Puzzle> puzzle_;
};

/// The states that `moves` lead to from `start`, and `start` itself.
std::set<State> reachable_from(const State& start, const std::set<Transition>& moves);

}  // namespace grader::check::logic
