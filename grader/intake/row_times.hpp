#pragma once

#include "grader/intake/register.hpp"

namespace grader::intake {

/// Adds when each person handed in, whether the platform calls that late, and their own deadline.
void add_times(Register& found);

}  // namespace grader::intake
