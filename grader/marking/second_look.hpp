#pragma once

#include "grader/marking/judging.hpp"

namespace grader::marking {

/// Sends findings to review where the answer as a whole makes them unsafe: marks that were earned
/// by output that is the same whatever is typed, and marks that a long, working program would lose
/// for things that the grader did not find in it.
void take_second_look(const rubric::Rubric& rubric, check::Answer& answer, Findings& findings);

}  // namespace grader::marking
