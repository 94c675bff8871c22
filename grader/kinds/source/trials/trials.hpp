#pragma once

#include "grader/syntax/outline.hpp"

namespace grader::check {

/// Whether a call is given values that the student typed into the code, and not ones that the
/// program read or worked out.
bool is_on_an_example(const syntax::Outline& outline, const syntax::Call& call);

/// Whether a value is printed or asserted: at once, or by way of a variable, a list or a `return`.
bool is_shown(const syntax::Outline& outline, const syntax::Node& value);

}  // namespace grader::check
