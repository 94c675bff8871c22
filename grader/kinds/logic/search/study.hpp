#pragma once

#include "grader/kinds/logic/search/paths.hpp"

namespace grader::check::logic {

/// A run, and the paths that were read from it.
struct Outcome {
    const Run* run = nullptr;
    Reading reading;
};

using Outcomes = std::vector<const Outcome*>;

/// The different solutions that these runs give, with no state twice in one.
std::set<std::vector<State>> solutions_in(const Outcomes& outcomes);

/// One attempt, in the rubric's terms.
struct Study {
    Study(const StateSpace& space, const Puzzle& puzzle, const Attempt& seen);

    const Attempt* attempt;
    Replayer replayer;
    Moves moves;  ///< In the rubric's order of parts.
    std::vector<Outcome> outcomes;
    std::string strategy;  ///< `depth-first`, `breadth-first`, `deepening`, `other`, or empty.

    bool expands() const;
    bool shows_a_path() const;
    /// It shows a path, and there is no search behind it.
    bool is_typed_in() const;
};

/// Whether they run the same recursive predicate.
bool share_a_core(const Study& first, const Study& second);

/// Whether there is enough of it to count as an attempt at a search.
bool has_substance(const Study& study);

/// Which strategy expands a tree's nodes in this order. A node's name is its parent's and a letter.
std::string strategy_of(const Strings& tree, const Strings& order);

}  // namespace grader::check::logic
