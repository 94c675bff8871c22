#pragma once

#include "grader/check/check.hpp"

namespace grader::check::conversation {

/// `given`, and each key that judges a conversation. Any of them selects this kind.
Strings keys();

/// All the judging keys that stand together, on the one plan.
CheckPointer read_conversation(yaml::Fields& fields, const Scope& scope);

}  // namespace grader::check::conversation
