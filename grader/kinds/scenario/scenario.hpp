#pragma once

#include "grader/check/check.hpp"

namespace grader::check {

/// `scenario:` makes objects, calls their methods, and checks what they give and keep.
CheckPointer read_scenario(yaml::Fields& fields, const Scope& scope);

/// Makes room in a context for what its scenarios share.
void prepare_for_scenarios(Context& context);

}  // namespace grader::check
