#pragma once

#include "grader/kinds/source/subprograms.hpp"

// Traces a wrong result back through the code, so that `once` can tell two mistakes from one.
namespace grader::check {

/// The wrong answer that a subprogram returned.
Fault wrong_result(Answer& answer, const FoundSubprogram& callee);

/// The wrong answer in what was `seen`. It has no origins if no statement is known to print it.
Fault wrong_output(Answer& answer, const Evidence& evidence);

}  // namespace grader::check
