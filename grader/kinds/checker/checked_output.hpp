#pragma once

#include "grader/check/check.hpp"

namespace grader::check {

/// `checker:` runs the program on pipes, and hands its output to a checker.
CheckPointer read_checked_output(yaml::Fields& fields, const Scope& scope);

}  // namespace grader::check
