#pragma once

#include <memory>

#include "grader/cli/command.hpp"

namespace grader::cli {

std::unique_ptr<Command> serve_command();

}  // namespace grader::cli
