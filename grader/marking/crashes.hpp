#pragma once

#include "grader/marking/judging.hpp"

namespace grader::marking {

/// Gives back the marks in the answer's ledger that a crash only hid: those whose output came
/// before it, and then those that are earned with the crashing line left out.
void see_past_crashes(const rubric::Rubric& rubric, check::Answer& answer);

}  // namespace grader::marking
