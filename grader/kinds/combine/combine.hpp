#pragma once

#include "grader/check/check.hpp"

namespace grader::check {

/// `all:` no if any part says no; else unsure if any is.
CheckPointer read_all(yaml::Fields& fields, const Scope& scope);

/// `any:` yes if any part says yes; else unsure if any is.
CheckPointer read_any(yaml::Fields& fields, const Scope& scope);

/// `review:` always unsure, with a question for the teacher.
CheckPointer read_review(yaml::Fields& fields, const Scope& scope);

/// Wraps `check` in whichever of `otherwise`, `message` and `once` stand beside it.
CheckPointer read_modifiers(CheckPointer check, yaml::Fields& fields, const Scope& scope);

}  // namespace grader::check
