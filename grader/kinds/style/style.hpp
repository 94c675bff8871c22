#pragma once

#include "grader/check/check.hpp"

namespace grader::check {

/// `style`: a real linter finds little or nothing to remark on.
CheckPointer read_style(yaml::Fields& fields, const Scope& scope);

}  // namespace grader::check
