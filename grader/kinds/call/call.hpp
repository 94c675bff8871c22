#pragma once

#include "grader/check/check.hpp"

namespace grader::check {

/// `call:` is a table of calls to the program's functions, with what each should give.
CheckPointer read_call(yaml::Fields& fields, const Scope& scope);

}  // namespace grader::check
