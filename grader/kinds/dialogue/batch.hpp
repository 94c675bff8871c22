#pragma once

#include "grader/check/check.hpp"

namespace grader::check {

/// `stdin` and `stdout`: one run on pipes, whose whole output is compared.
CheckPointer read_batch(yaml::Fields& fields, const Scope& scope);

}  // namespace grader::check
