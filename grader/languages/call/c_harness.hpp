#pragma once

#include "grader/languages/call/harness.hpp"

namespace grader::languages {

/// The header that goes after a C function's own file, to call it through `grader_c_call.c`. As a
/// system header, it draws no warning under a rubric's flags.
std::string c_entry(const Callee& callee);

}  // namespace grader::languages
