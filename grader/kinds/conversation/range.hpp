#pragma once

#include "grader/kinds/conversation/plan.hpp"

// A game whose range is not the sheet's: the player sets it, or it is too narrow for the secret.
namespace grader::check::conversation {

/// The power of ten above the numbers that `chance` draws, which stands for the sheet's range.
long round_top(const chance::Wish& wish);

/// Whether something that is typed flows into the draw.
bool draw_takes_input(const Answer& answer, const chance::Wish& wish);

/// A copy whose tests of what is typed reach up to `round_top`, and not only to `top`. Null if it
/// has no such test.
Answer* widened(const Answer& answer, const chance::Wish& wish, long top);

}  // namespace grader::check::conversation
