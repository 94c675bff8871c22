#pragma once

#include "grader/check/code/subprograms.hpp"

// Traces a wrong result back through the code, so that `once` can tell two mistakes from one.
namespace grader::check {

/// The wrong answer that a subprogram returned.
Fault wrong_result(Answer& answer, const FoundSubprogram& callee);

/// Gives origins to a finding's wrong answer, from the statements that may have printed what was
/// `seen`. It gets none if no such statement is known.
void trace_output(Answer& answer, Finding& finding);

}  // namespace grader::check
