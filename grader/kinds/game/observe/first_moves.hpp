#pragma once

#include "grader/kinds/game/observe/parts.hpp"
#include "grader/kinds/game/observe/playthrough.hpp"

namespace grader::check::game {

/// A program's opening, and each choice made as the first move.
struct FirstMoves {
    GameTurn opening;
    std::map<std::string, GameTurn> turns;  ///< Empty if it never asks.
    /// By guess if no choice did what it should, and the program may want them typed another way.
    Driven driven = Driven::as_meant;

    /// The first crash, if there is one.
    std::optional<Finding> crash() const;
    /// The variables before the first move; empty if they were not seen.
    Values starting_values() const;
};

/// Finds out by trial how this program wants its choices made, and teaches the driver: as they are,
/// as a menu's keys, in the words of its prompt or its source, or in answer to several questions.
FirstMoves make_first_moves(Driver& driver, const Parts& parts, const Model& model);

}  // namespace grader::check::game
