#pragma once

#include "grader/cli/command.hpp"
#include "grader/marking/class/class_run.hpp"

namespace grader::cli {

Argument rubric_argument(std::string& rubric);

/// For every command that runs programs.
Argument isolation_argument();

/// Throws InputError unless it is a likely number for `-j`.
void check_jobs(int jobs);

/// What `mark` and `slurm` are both told of a class.
struct ClassArguments {
    std::string rubric;
    Strings paths;
    std::string folder;
    bool anonymous = false;
    bool named = false;
    marking::ClassJob job;

    /// The flags that `slurm` passes on to `mark`.
    std::vector<Argument> flags();
    /// Puts what was parsed into `job`. Throws InputError if it makes no sense.
    void complete_job(std::string_view command);
};

}  // namespace grader::cli
