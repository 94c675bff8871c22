#pragma once

#include "grader/marking/judging.hpp"

namespace grader::marking {

/// Mends an answer's slips in a copy, judges the copy, and withholds for each kind of slip the
/// first mark that its line serves. Nothing if there is no slip to mend.
std::optional<Findings> judge_mended(const rubric::Rubric& rubric, check::Answer& answer);

}  // namespace grader::marking
