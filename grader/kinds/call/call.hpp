#pragma once

#include "grader/check/check.hpp"

namespace grader::check {

/// Makes room for the list of the rubric's tables. Call it before any is read.
void start_call_tables(Context& context);

/// `call:` is a table of calls to the program's functions, with what each should give.
CheckPointer read_call(yaml::Fields& fields, const Scope& scope);

}  // namespace grader::check
