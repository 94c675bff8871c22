#pragma once

#include "grader/base/text.hpp"
#include "grader/sandbox/sandbox.hpp"

namespace grader::sandbox {

/// The command that starts the warden as the first process of a new sandbox.
Strings bubblewrap_command(const View& view, const std::string& warden);

}  // namespace grader::sandbox
