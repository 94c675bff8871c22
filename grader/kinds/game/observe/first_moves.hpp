#pragma once

#include "grader/kinds/game/observe/parts.hpp"
#include "grader/kinds/game/observe/playthrough.hpp"

namespace grader::check::game {

/// A program's opening, and each choice made as the first move.
struct FirstMoves {
    Turn opening;
    std::map<std::string, std::string> spellings;  ///< What to type for each choice.
    std::map<std::string, Turn> turns;             ///< Empty if it never asks.

    /// The first crash, if there is one.
    std::optional<Finding> crash() const;
    /// The variables before the first move; empty if they were not seen.
    Values starting_values() const;
};

/// Finds out how this program wants its choices typed: as they are, as a menu's keys, with a
/// capital, or in the spelling that its own source has.
FirstMoves make_first_moves(Driver& driver, const Parts& parts, const Model& model);

}  // namespace grader::check::game
