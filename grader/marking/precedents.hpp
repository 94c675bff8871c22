#pragma once

#include "grader/result/student_result.hpp"
#include "grader/rubric/rubric.hpp"

namespace grader::marking {

/// Where a verdict is `review` and the rubric keeps a decision on such an answer, gives that mark.
void follow_precedents(const rubric::Rubric& rubric, const Files& files, StudentResult& result);

}  // namespace grader::marking
