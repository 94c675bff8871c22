// The warden is the parent of all in a sandbox. It starts each run, applies its limits, and
// clears up after it. Programs cannot signal it, trace it or read its memory, and it is never
// told what output is expected.

#include <grp.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <csignal>
#include <cstdio>

#include "grader/sandbox/protocol.hpp"
#include "grader/sandbox/warden/home_library.hpp"
#include "grader/sandbox/warden/scratch.hpp"
#include "grader/sandbox/warden/site.hpp"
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
    for (const uid_t id : {user, nobody}) {
        if (::setresgid(id, id, id) == 0 && ::setresuid(id, id, id) == 0) {
            site.shares_user = id == nobody;
            return;
        }
    }
    if (site.is_alone()) {
        checked(-1, "cannot give up root");  // Its limit on processes would not hold.
    }
    // A container may allow no change of user. Root without capabilities is an ordinary one.
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> none{};
    checked(::syscall(SYS_capset, &header, none.data()), "cannot give up root's capabilities");
}

Descriptor watch_children() {
    sigset_t signals;
    ::sigemptyset(&signals);
    ::sigaddset(&signals, SIGCHLD);
    ::sigprocmask(SIG_SETMASK, &signals, nullptr);
    std::signal(SIGCHLD, SIG_DFL);
    // It ends when the grader does, and has to clear up first.
    for (const int ignored : {SIGPIPE, SIGINT, SIGTERM, SIGHUP}) {
        std::signal(ignored, SIG_IGN);
    }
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

    void await_request() {
        if (supervisor_) {
            supervisor_->watch_between_turns();
        }
    }

private:
    Scratch scratch_;
    Descriptor child_signals_ = watch_children();
    std::optional<Supervisor> supervisor_;
};

void serve(uid_t user) {
    read_home_library();
    give_up_root(user);
    checked(::prctl(PR_SET_DUMPABLE, 0), "prctl");
    checked(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl");
    checked(::prctl(PR_SET_CHILD_SUBREAPER, 1), "prctl");
    ::umask(022);
    Warden warden;
    while (const auto request = protocol::receive<protocol::Request>(STDIN_FILENO)) {
        protocol::Response response;
        try {
            response = warden.handle(*request);
            disguise_scratch(response.turn);
        } catch (const std::exception& error) {
            response.fault = error.what();
        }
        if (!protocol::send(STDIN_FILENO, response)) {
            return;
        }
        warden.await_request();
    }
}

/// Takes the isolation, the user to become, and the paths that Landlock is to let be read.
bool settle(const std::vector<std::string>& arguments) {
    for (const Isolation one : {Isolation::bubblewrap, Isolation::landlock, Isolation::none}) {
        if (arguments.size() >= 2 && arguments[0] == name_of(one)) {
            site = {one, {arguments.begin() + 2, arguments.end()}};
            // Believed wrongly, this would have it kill the user's processes and empty /tmp.
            return !site.is_alone() || ::getpid() == 1;
        }
    }
    return false;
}

}  // namespace
}  // namespace grader::sandbox::warden

int main(int count, char** arguments) {
    if (!grader::sandbox::warden::settle({arguments + 1, arguments + count})) {
        std::fputs("This is a part of grader, which starts it inside a sandbox.\n", stderr);
        return 2;
    }
    try {
        grader::sandbox::warden::serve(static_cast<uid_t>(std::stoul(arguments[2])));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
