#include "grader/cli/commands.hpp"

namespace grader::cli {

std::vector<std::unique_ptr<Command>> all_commands() {
    std::vector<std::unique_ptr<Command>> commands;
    commands.push_back(similar_command());
    return commands;
}

}  // namespace grader::cli
