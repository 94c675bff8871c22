#pragma once

#include <atomic>

namespace grader::cli {

/// From now on the first Ctrl-C, SIGTERM or SIGHUP only sets the flag. A second ends the program.
const std::atomic<bool>& catch_interruption();

/// Dies of the signal that was caught, so that a calling script stops too.
[[noreturn]] void end_as_interrupted();

}  // namespace grader::cli
