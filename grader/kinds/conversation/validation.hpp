#pragma once

#include "grader/kinds/conversation/plan.hpp"

// Judges of what a program does with bad input.
namespace grader::check::conversation {

/// `validates: {input: INPUTS, accepts: VALUES, refuses: VALUES}`
CheckPointer read_validates(const yaml::Value& value, const Scope& scope, const Plan& plan);

/// `ignores: {INPUT: VALUES}`: each is refused, and the conversation then goes just as without it.
CheckPointer read_ignores(const yaml::Value& value, const Scope& scope, const Plan& plan);

}  // namespace grader::check::conversation
