#pragma once

#include "grader/marking/judging.hpp"
#include "grader/program/mend/mend.hpp"

namespace grader::marking {

/// The answer with its slips put right in a copy.
mend::Mended mend_answer(check::Answer& answer);

/// Mends an answer's slips in a copy, judges the copy, and withholds for each kind of slip the
/// first mark that its line serves. Nothing if there is no slip to mend.
std::optional<Findings> judge_mended(const rubric::Rubric& rubric, check::Answer& answer);

}  // namespace grader::marking
