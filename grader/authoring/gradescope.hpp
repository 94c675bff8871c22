#pragma once

#include "grader/rubric/rubric.hpp"
#include "grader/store/student_view.hpp"

namespace grader::authoring {

/// An autograder zip. `package` is the path of grader's .deb, or empty if the image has grader.
std::string gradescope_zip(const rubric::Rubric& rubric, const std::string& package);

/// Gradescope's results.json for a student who was marked. A hidden criterion gives only its mark.
std::string gradescope_results(const store::StudentView& student);

}  // namespace grader::authoring
