#pragma once

#include "grader/kinds/game/study/player.hpp"
#include "grader/kinds/game/study/rig.hpp"

namespace grader::check::game {

/// A program's opening, and each choice made as the first move.
struct FirstMoves {
    Step opening;
    std::map<std::string, std::string> spellings;  ///< What to type for each choice.
    std::map<std::string, Step> steps;             ///< Empty if it never asks.

    /// The first step that crashes, if any does.
    const Step* crash() const;
};

/// Finds out how this program wants its choices typed: as they are, as a menu's keys, with a
/// capital, or in the spelling that its own source has.
FirstMoves make_first_moves(Venue& venue, const Anatomy& anatomy, const Table& table);

}  // namespace grader::check::game
