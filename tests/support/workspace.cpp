#include "tests/support/workspace.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

namespace grader::test {

std::string source_path(const std::string& relative) {
    return fs::canonical(data_folder() / "rubrics").parent_path() / relative;
}

std::string program_path() {
    return install_prefix() / "bin/grader";
}

Workspace::Workspace() {
    std::string name = fs::temp_directory_path() / "grader-test-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
        throw std::runtime_error("cannot make a scratch folder");
    }
    folder_ = name;
    // Tests share one cache in the build tree, and leave the user's alone.
    ::setenv("XDG_CACHE_HOME", (install_prefix() / "test-cache").c_str(), 1);
    // Most tests mark wrong answers, and have no use for a search that cannot change a mark.
    ::setenv("GRADER_NO_LINES", "1", 1);
}

Workspace::~Workspace() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

std::string Workspace::path(const std::string& relative) const {
    return relative.empty() ? folder_ : folder_ / relative;
}

std::string Workspace::write(const std::string& relative, std::string_view content) const {
    write_file(path(relative), content);
    return path(relative);
}

std::string Workspace::read(const std::string& relative) const {
    return read_file(path(relative));
}

Finished Workspace::run(const Strings& command) const {
    const Workspace streams;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder_.c_str());
    posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, 1, streams.write("out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, 2, streams.write("err", "").c_str(), O_WRONLY, 0);
    std::vector<char*> words;
    for (const std::string& word : command) {
        words.push_back(const_cast<char*>(word.c_str()));
    }
    words.push_back(nullptr);
    pid_t child = 0;
    const int error = ::posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    if (error != 0 || ::waitpid(child, &status, 0) != child) {
        throw std::runtime_error("cannot run " + command[0]);
    }
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.read("out"),
            streams.read("err")};
}

Finished Workspace::grader(Strings arguments) const {
    arguments.insert(arguments.begin(), program_path());
    return run(arguments);
}

}  // namespace grader::test
