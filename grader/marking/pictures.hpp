#pragma once

#include "grader/check/answer.hpp"
#include "grader/result/student_result.hpp"

namespace grader::marking {

/// If the answer draws, adds its pictures and the reference's to the result.
/// Both programs are given the lines that were typed for the first criterion that typed any.
void add_pictures(const check::Answer& answer, const check::Findings& findings,
                  StudentResult& result);

}  // namespace grader::marking
