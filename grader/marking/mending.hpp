#pragma once

#include "grader/marking/judging.hpp"
#include "grader/program/mend/mend.hpp"

namespace grader::marking {

/// The answer with its slips put right in a copy.
mend::Mended mend_answer(check::Answer& answer);

/// Mends an answer's slips in a copy, judges the copy, and withholds for each kind of slip the
/// first mark that its line serves. Nothing if there is no slip to mend.
std::optional<Findings> judge_mended(const rubric::Rubric& rubric, check::Answer& answer);

/// For an answer that does not build, and that mending could not help: code that is there may be
/// right, so the marks that were lost only to the build are left to the teacher.
void doubt_what_is_past_mending(check::Answer& answer);

}  // namespace grader::marking
