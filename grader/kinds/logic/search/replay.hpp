#pragma once

#include "grader/kinds/logic/search/state_space.hpp"

namespace grader::check::logic {

/// A path that a search gave, replayed by the puzzle's rules.
struct Path {
    std::vector<State> states;  ///< From the start, in the rubric's order of parts.
    std::string text;           ///< As it was read.
    std::string fault;          ///< Why it is no solution; empty if it is one.
    bool arrives = false;
    bool repeats = false;
    bool certain = false;  ///< It was read from a term, and not from printed words.

    bool is_real() const { return fault.empty(); }
};

/// The states of each line or item in which a path was shown.
using Rows = std::vector<std::vector<State>>;

/// Plays one student's steps by the puzzle's rules.
class Replayer {
public:
    /// The rubric's part `i` is the student's part `order[i]`.
    Replayer(const SpaceTerms& space, const Puzzle& puzzle, std::vector<std::size_t> order)
        : space_(space), puzzle_(puzzle), order_(std::move(order)) {}

    const SpaceTerms& space() const { return space_; }
    const Puzzle& puzzle() const { return puzzle_; }

    State ours(const State& theirs) const;
    Transition ours(const Transition& theirs) const {
        return {ours(theirs.first), ours(theirs.second)};
    }
    /// A state of ours, as the student would write it.
    std::string shown(const State& state) const;
    /// "from A to B: REASON"
    std::string why_illegal(const Transition& move) const;

    Path replay_actions(const Strings& actions) const;
    /// A path may be shown backwards, and a row may hold both states of a move.
    std::vector<Path> from_rows(const Rows& rows, bool one_path) const;

private:
    /// A path may leave out the state that it starts from, or the one that it ends in.
    Path replay(std::vector<State> states) const;
    /// Starts a new path after each goal, or else at each start.
    std::vector<Path> cut_up(const std::vector<State>& states, bool after_goal) const;

    const SpaceTerms& space_;
    const Puzzle& puzzle_;
    std::vector<std::size_t> order_;
};

}  // namespace grader::check::logic
