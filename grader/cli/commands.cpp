#include "grader/cli/commands.hpp"

namespace grader::cli {

std::vector<std::unique_ptr<Command>> all_commands() {
    std::vector<std::unique_ptr<Command>> commands;
    commands.push_back(mark_command());
    commands.push_back(decide_command());
    commands.push_back(student_command());
    commands.push_back(history_command());
    commands.push_back(undo_command());
    commands.push_back(restore_command());
    commands.push_back(merge_command());
    commands.push_back(slurm_command());
    commands.push_back(export_command());
    commands.push_back(similar_command());
    commands.push_back(try_command());
    commands.push_back(verify_command());
    commands.push_back(new_command());
    commands.push_back(record_command());
    commands.push_back(handout_command());
    commands.push_back(gradescope_command());
    commands.push_back(doctor_command());
    commands.push_back(serve_command());
    commands.push_back(manual_command());
    commands.push_back(completion_command());
    return commands;
}

}  // namespace grader::cli
