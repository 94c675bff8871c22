#pragma once

#include "grader/kinds/conversation/plan.hpp"
#include "grader/kinds/conversation/played.hpp"

// A conversation that broke off is no proof of what the program would have gone on to print.
namespace grader::check::conversation {

/// Whether it ended after its first turn, where the plan has another.
bool ends_after_one_turn(const Played& played);

/// Keeps the conversation of a loss, if it is such a one.
void note_early_ending(const Answer& answer, const Played& played);

/// `output`, which judges what is printed. Once the want of a loop has cost a mark, the program is
/// started again for each turn. One that is still asking when the plan gives up leaves a doubt.
CheckPointer allowing_for_early_ending(CheckPointer output, const Plan& plan);

}  // namespace grader::check::conversation
