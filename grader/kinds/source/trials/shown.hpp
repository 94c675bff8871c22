#pragma once

#include "grader/syntax/outline.hpp"

namespace grader::check {

/// Whether a value is printed or asserted: at once, or by way of a variable, a list or a `return`.
bool is_shown(const syntax::Outline& outline, const syntax::Node& value);

}  // namespace grader::check
