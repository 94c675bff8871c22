#pragma once

namespace grader::cli {

/// Reads the arguments, runs the command, and returns the exit status.
int run_command_line(int count, char** arguments, const char* version);

}  // namespace grader::cli
