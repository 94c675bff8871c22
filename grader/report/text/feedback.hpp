#pragma once

#include <string>

#include "grader/result/scheme.hpp"
#include "grader/store/student_view.hpp"

namespace grader::report {

/// Whether this descriptor is a terminal that wants colour (see NO_COLOR).
bool wants_colour(int descriptor);

/// A student's feedback as text that is safe to print. For a result that is in no record, pass
/// `store::view_of(scheme, result)`.
std::string feedback_text(const Scheme& scheme, const store::StudentView& student, bool colour);

}  // namespace grader::report
