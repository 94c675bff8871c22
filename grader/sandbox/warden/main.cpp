// The warden is the first process of a sandbox. It starts each run, applies its limits, and
// clears up after it. Programs cannot signal it, trace it or read its memory, and it is never
// told what output is expected.

#include <grp.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>

#include <csignal>
#include <cstdio>

#include "grader/sandbox/protocol.hpp"
#include "grader/sandbox/warden/scratch.hpp"
#include "grader/sandbox/warden/supervisor.hpp"
#include "grader/sandbox/warden/system.hpp"

namespace grader::sandbox::warden {
namespace {

void give_up_root(uid_t user) {
    if (::geteuid() != 0) {
        return;
    }
    constexpr uid_t nobody = 65534;  // For containers that map few users.
    ::setgroups(0, nullptr);
    if (::setresgid(user, user, user) != 0) {
        user = nobody;
        checked(::setresgid(user, user, user), "cannot give up root's group");
    }
    checked(::setresuid(user, user, user), "cannot give up root");
}

Descriptor watch_children() {
    sigset_t signals;
    ::sigemptyset(&signals);
    ::sigaddset(&signals, SIGCHLD);
    ::sigprocmask(SIG_SETMASK, &signals, nullptr);
    std::signal(SIGCHLD, SIG_DFL);
    std::signal(SIGPIPE, SIG_IGN);
    return Descriptor(checked(::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK), "signalfd"));
}

class Warden {
public:
    protocol::Response handle(const protocol::Request& request) {
        if (request.verb == protocol::Verb::start) {
            supervisor_.reset();
            if (!wipe_scratch()) {
                return {.soiled = true};
            }
            write_files(request.run.files);
            return {supervisor_.emplace(request.run, child_signals_).next_turn()};
        }
        if (!supervisor_) {
            return {.fault = "no program is running"};
        }
        if (request.verb == protocol::Verb::reply) {
            return {supervisor_->answer(request.reply)};
        }
        return {Turn{.collected = supervisor_->stop()}};
    }

private:
    Descriptor child_signals_ = watch_children();
    std::optional<Supervisor> supervisor_;
};

void serve(uid_t user) {
    give_up_root(user);
    checked(::prctl(PR_SET_DUMPABLE, 0), "prctl");
    checked(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl");
    ::umask(022);
    Warden warden;
    while (const auto request = protocol::receive<protocol::Request>(STDIN_FILENO)) {
        protocol::Response response;
        try {
            response = warden.handle(*request);
        } catch (const std::exception& error) {
            response.fault = error.what();
        }
        protocol::send(STDIN_FILENO, response);
    }
}

}  // namespace
}  // namespace grader::sandbox::warden

int main(int count, char** arguments) {
    // Anywhere else, its clearing up would kill the user's processes and empty /tmp.
    if (count != 2 || ::getpid() != 1) {
        std::fputs("This is a part of grader, which starts it inside a sandbox.\n", stderr);
        return 2;
    }
    try {
        grader::sandbox::warden::serve(static_cast<uid_t>(std::stoul(arguments[1])));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
