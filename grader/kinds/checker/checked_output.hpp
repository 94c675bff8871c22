#pragma once

#include "grader/check/check.hpp"

namespace grader::check {

/// The top-level key `checkers:`.
void read_checkers(const yaml::Value& value, Context& context);

/// `checker:` runs the program on pipes, and hands its output to a checker.
CheckPointer read_checked_output(yaml::Fields& fields, const Scope& scope);

}  // namespace grader::check
