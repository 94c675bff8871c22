#pragma once

#include "grader/result/student_result.hpp"
#include "grader/rubric/rubric.hpp"

namespace grader::marking {

using check::Findings;

/// Judges one criterion, and enters the finding in the answer's ledger. Criteria must be judged in
/// the rubric's order, since a fault that counts once is charged to the first that it touches.
check::Finding judge(const rubric::Criterion& criterion, check::Answer& answer);

/// Turns findings, one for each criterion, into verdicts, and links those that share a fault.
std::vector<CriterionResult> verdicts(const rubric::Rubric& rubric, const Findings& findings);

}  // namespace grader::marking
