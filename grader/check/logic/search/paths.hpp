#pragma once

#include "grader/check/logic/search/survey.hpp"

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

/// The paths of one run.
struct Reading {
    std::vector<Path> paths;
    Finding::Outcome shown = Finding::Outcome::no;
    /// The states are a solution, but the actions that are printed for them are not.
    bool misdescribed = false;
};

/// Reads paths in the terms of one student.
class PathReader {
public:
    /// The rubric's part `i` is the student's part `order[i]`.
    PathReader(const StateSpace& space, const Puzzle& puzzle, std::vector<std::size_t> order)
        : space_(space), puzzle_(puzzle), order_(std::move(order)) {}

    State ours(const State& theirs) const;
    Move ours(const Move& theirs) const { return {ours(theirs.first), ours(theirs.second)}; }
    /// A state of ours, as the student would write it.
    std::string shown(const State& state) const;
    /// "from A to B, where ..."
    std::string why_illegal(const Move& move) const;

    Reading read(const Run& run) const;

private:
    using Rows = std::vector<std::vector<State>>;

    Path replay(std::vector<State> states) const;
    Path replay_actions(const Strings& actions) const;
    Path from_list(const Strings& items) const;
    std::vector<Path> from_terms(const Run& run, const std::string& source) const;
    std::vector<Path> from_rows(const Rows& rows, bool one_path) const;
    std::vector<Path> cut_up(const std::vector<State>& states, bool after_goal) const;
    std::vector<Path> from_printed_states(const Strings& lines) const;
    std::vector<Path> from_printed_actions(const Strings& lines, bool single_only) const;
    Finding::Outcome shows_steps(const Strings& lines) const;

    const StateSpace& space_;
    const Puzzle& puzzle_;
    std::vector<std::size_t> order_;
};

}  // namespace grader::check::logic
