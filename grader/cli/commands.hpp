#pragma once

#include <memory>
#include <vector>

#include "grader/cli/command.hpp"

namespace grader::cli {

/// Every command, in the order of the help.
std::vector<std::unique_ptr<Command>> all_commands();

std::unique_ptr<Command> mark_command();
std::unique_ptr<Command> decide_command();
std::unique_ptr<Command> student_command();
std::unique_ptr<Command> history_command();
std::unique_ptr<Command> undo_command();
std::unique_ptr<Command> restore_command();
std::unique_ptr<Command> merge_command();
std::unique_ptr<Command> slurm_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> similar_command();
std::unique_ptr<Command> try_command();
std::unique_ptr<Command> verify_command();
std::unique_ptr<Command> new_command();
std::unique_ptr<Command> record_command();
std::unique_ptr<Command> handout_command();
std::unique_ptr<Command> gradescope_command();
std::unique_ptr<Command> doctor_command();
std::unique_ptr<Command> serve_command();
std::unique_ptr<Command> manual_command();
std::unique_ptr<Command> completion_command();

}  // namespace grader::cli
