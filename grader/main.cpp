#include "grader/cli/command_line.hpp"

int main(int count, char** arguments) {
    return grader::cli::run_command_line(count, arguments, GRADER_VERSION);
}
