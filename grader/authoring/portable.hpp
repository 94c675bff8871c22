#pragma once

#include "grader/base/file.hpp"

namespace grader::authoring {

/// This program, for a Linux that lacks its libraries: `bin/grader`, `libexec/`, the libraries in
/// `lib/`, and their loader as `bin/loader`, beside which the program looks for the rest. It holds
/// no rubrics and no model answers.
Files portable_grader();

}  // namespace grader::authoring
