#pragma once

#include <memory>

#include "grader/cli/command.hpp"

namespace grader::cli {

std::unique_ptr<Command> try_command();

}  // namespace grader::cli
