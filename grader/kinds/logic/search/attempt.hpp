#pragma once

#include "grader/kinds/logic/search/paths.hpp"

namespace grader::check::logic {

using languages::FoundSearch;
using languages::Transitions;
using Readings = std::vector<const Reading*>;

/// The different solutions that these runs give, with no state twice in one.
std::set<std::vector<State>> solutions_in(const Readings& readings);

enum class Strategy { unseen, depth_first, breadth_first, deepening, other };

/// Which strategy expands a tree's nodes in this order. A node's name is its parent's and a letter.
Strategy strategy_of(const Strings& tree, const Strings& order);

/// A search that was found in a program, read in the rubric's terms.
struct Attempt {
    Attempt(const SpaceTerms& space, bool any_order, const Puzzle& puzzle, const Session& session,
            const FoundSearch& seen);

    const Session* program;
    const FoundSearch* found;
    Replayer replayer;
    Transitions moves;  ///< In the rubric's order of parts.
    std::vector<Reading> readings;
    Strategy strategy;

    /// Whether its strategy is the one that the rubric calls `search`.
    bool behaves_as(const std::string& search) const;
    bool expands() const;
    bool shows_a_path() const;
    /// It shows a path, and there is no search behind it.
    bool is_typed_in() const;
};

/// Whether they run the same recursive predicate.
bool share_a_core(const Attempt& first, const Attempt& second);

/// Whether there is enough of it to count as an attempt at a search.
bool has_substance(const Attempt& attempt);

}  // namespace grader::check::logic
