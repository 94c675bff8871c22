#pragma once

#include "grader/rubric/rubric.hpp"
#include "grader/store/student_view.hpp"

namespace grader::authoring {

/// An autograder zip, which holds grader itself.
std::string gradescope_zip(const rubric::Rubric& rubric);

/// Gradescope's results.json for a student who was marked. A hidden criterion gives only its mark.
std::string gradescope_results(const store::StudentView& student);

}  // namespace grader::authoring
