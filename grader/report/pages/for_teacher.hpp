#pragma once

#include <string>

#include "grader/result/evidence.hpp"

namespace grader::report {

/// A message that was written to the student, reworded for their teacher: "Your teacher will judge
/// whether your loop ends" becomes "Please judge whether their loop ends". Quotations are kept.
std::string for_teacher(const std::string& message);

/// A question that the rubric puts to the teacher stays as it is.
Evidence for_teacher(Evidence evidence);

}  // namespace grader::report
