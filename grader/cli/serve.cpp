#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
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
void open_in_browser(const std::string& address) {
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    }
    // Under WSL, the first is Windows's own way to open an address.
    for (Strings opener : {Strings{"rundll32.exe", "url.dll,FileProtocolHandler", address},
                           Strings{"wslview", address}, Strings{"xdg-open", address}}) {
        std::vector<char*> words(opener.size() + 1);
        std::ranges::transform(opener, words.begin(),
                               [](std::string& word) { return word.data(); });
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
                {"--in-container", &in_container_,
                 "Listen for the port that Docker or Podman forwards"},
                isolation_argument()};
    }

    Exit run() override {
        if (port_ < 0 || port_ > highest_port) {
            throw InputError(fmt::format("--port must be from 1 to {}", highest_port));
        }
        if (in_container_ && !fs::exists("/.dockerenv") && !fs::exists("/run/.containerenv")) {
            throw InputError(
                "--in-container: this is no container of Docker's or Podman's, so other machines "
                "could reach the desk; leave it out");
        }
        web::Desk desk(folder_);
        const web::Server server(desk, port_, in_container_);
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
    bool in_container_ = false;
};

}  // namespace

std::unique_ptr<Command> serve_command() {
    return std::make_unique<Serve>();
}

}  // namespace grader::cli
