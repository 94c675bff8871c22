#pragma once

#include "grader/cli/command.hpp"
#include "grader/marking/class/class_run.hpp"

namespace grader::cli {

/// The flags about a class that `mark` takes, and that `slurm` passes on to it.
std::vector<Argument> class_arguments(marking::ClassJob& job, bool& anonymous, bool& named);

}  // namespace grader::cli
