#pragma once

#include "grader/source/outline.hpp"

namespace grader::check {

/// Whether a value is printed or asserted: at once, or by way of a variable, a list or a `return`.
bool is_shown(const source::Outline& outline, const source::Node& value);

}  // namespace grader::check
