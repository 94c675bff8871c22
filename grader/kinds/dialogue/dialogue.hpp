#pragma once

#include "grader/check/check.hpp"

namespace grader::check {

/// `dialogue:` type this, expect that, turn by turn.
CheckPointer read_dialogue(yaml::Fields& fields, const Scope& scope);

}  // namespace grader::check
