#pragma once

#include "grader/cli/command.hpp"

namespace grader::cli {

/// Under WSL, turns the Windows paths that an argument was given into Linux's own. Throws
/// InputError for one that leads nowhere here.
void translate_windows_paths(const Argument& argument);

}  // namespace grader::cli
