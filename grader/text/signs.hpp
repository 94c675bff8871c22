#pragma once

#include "grader/base/text.hpp"

// Operators, and the methods that do their work where a class has none.
namespace grader::text {

/// `add` and `plus` for `+`.
Strings methods_for(const std::string& sign);

/// `+` for `add`; empty for most names.
std::string sign_for(const std::string& method);

}  // namespace grader::text
