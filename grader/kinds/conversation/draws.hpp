#pragma once

#include "grader/kinds/conversation/plan.hpp"

namespace grader::check::conversation {

/// `draws:`, which says what the program's random draw can give.
CheckPointer read_draws(const yaml::Value& value, const Scope& scope, const Plan& plan);

/// `draws_once: true`: going on with the conversation draws nothing more.
CheckPointer read_draws_once(const yaml::Value& value, const Scope& scope, const Plan& plan);

}  // namespace grader::check::conversation
