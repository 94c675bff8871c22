#pragma once

#include "grader/check/check.hpp"

namespace grader::check {

/// `source`: what the code must hold, judged without running it.
CheckPointer read_source(yaml::Fields& fields, const Scope& scope);

}  // namespace grader::check
