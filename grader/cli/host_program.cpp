#include "grader/cli/host_program.hpp"

#include <unistd.h>

#include <array>

#include "grader/sandbox/child.hpp"

namespace grader::cli {

std::pair<std::string, std::string> ask_program(const Strings& words) {
    // A child's standard input is our socket, so that is where its answer is sent.
    Strings command{"/bin/sh", "-c", R"(exec "$@" >&0)", "sh"};
    command.insert(command.end(), words.begin(), words.end());
    sandbox::Child child(command);
    std::string answer;
    std::array<char, 256> piece{};
    for (ssize_t count = 0; (count = ::read(child.socket(), piece.data(), piece.size())) > 0;) {
        answer.append(piece.data(), static_cast<std::size_t>(count));
    }
    return {answer, answer.empty() ? child.last_words() : ""};
}

}  // namespace grader::cli
