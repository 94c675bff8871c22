#pragma once

#include "grader/kinds/conversation/plan.hpp"

// Judges of what a program asks for, and of how its conversation ends.
namespace grader::check::conversation {

/// `asks: [INPUTS]`, or `asks: {INPUT: TIMES}`
CheckPointer read_asks(const yaml::Value& value, const Scope& scope, const Plan& plan);
/// `asks_again: INPUT`
CheckPointer read_asks_again(const yaml::Value& value, const Scope& scope, const Plan& plan);
/// `stops: true`
CheckPointer read_stops(const yaml::Value& value, const Scope& scope, const Plan& plan);
/// `crashes: false`
CheckPointer read_crashes(const yaml::Value& value, const Scope& scope, const Plan& plan);

}  // namespace grader::check::conversation
