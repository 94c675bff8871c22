#pragma once

#include "grader/kinds/game/study/study.hpp"

namespace grader::check::game {

struct Listing {
    Finding finding;
    bool follows_state = false;  ///< Right or wrong, what it shows changes with the variables.
    bool only_before_move = false;
};

/// Whether a list or a number is shown as the reference shows it, in these states.
Listing judge_listing(Study& study, const Fact& fact, const Condition& when);

}  // namespace grader::check::game
