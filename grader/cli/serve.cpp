#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "grader/base/error.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/commands.hpp"
#include "grader/cli/interruption.hpp"
#include "grader/web/desk.hpp"

namespace grader::cli {
namespace {

constexpr int highest_port = 65535;

/// The browser gets a session of its own, so that Ctrl-C here does not close it.
void open_in_browser(std::string address) {
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    }
    for (std::string opener : {"wslview", "xdg-open"}) {
        std::array<char*, 3> words{opener.data(), address.data(), nullptr};
        pid_t child = 0;
        if (posix_spawnp(&child, words[0], &files, &attributes, words.data(), environ) == 0) {
            std::thread([child] { waitpid(child, nullptr, 0); }).detach();
            break;
        }
    }
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
}

class Serve : public Command {
public:
    std::string name() const override { return "serve"; }
    std::string summary() const override { return "Open the marking desk in a browser"; }

    std::vector<Argument> arguments() override {
        return {{"DIR", &folder_, "A results folder to open, or a folder to keep classes in"},
                {"--port", &port_, "The port to listen on (default: a free one)", false, "N"},
                {"--no-open", &no_open_, "Only print the address"},
                isolation_argument()};
    }

    Exit run() override {
        if (port_ < 0 || port_ > highest_port) {
            throw InputError(fmt::format("--port must be from 1 to {}", highest_port));
        }
        web::Desk desk(folder_);
        const web::Server server(desk, port_);
        catch_interruption();
        fmt::print("{}\n", server.address());
        std::fflush(stdout);
        fmt::print(stderr, "The marking desk is open at that address. Ctrl-C closes it.\n");
        if (!no_open_) {
            open_in_browser(server.address());
        }
        while (!interrupted()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        }
        return Exit::done;
    }

private:
    std::string folder_;
    int port_ = 0;
    bool no_open_ = false;
};

}  // namespace

std::unique_ptr<Command> serve_command() {
    return std::make_unique<Serve>();
}

}  // namespace grader::cli
