#pragma once

#include "grader/languages/call/harness.hpp"

namespace grader::languages {

/// The code that goes after a C++ function's own file, to call it through `grader_call.h`.
std::string cpp_entry(const Callee& callee);

}  // namespace grader::languages
