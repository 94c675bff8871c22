#pragma once

#include <atomic>

namespace grader::cli {

/// From now on the first Ctrl-C, SIGTERM or SIGHUP only sets `interrupted`. A second ends the
/// program.
void catch_interruption();

const std::atomic<bool>& interrupted();

/// Dies of the signal that was caught, so that a calling script stops too.
[[noreturn]] void end_as_interrupted();

}  // namespace grader::cli
