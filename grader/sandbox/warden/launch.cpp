#include "grader/sandbox/warden/launch.hpp"

#include <linux/close_range.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>

#include "grader/sandbox/home/settings.h"
#include "grader/sandbox/warden/filter.hpp"
#include "grader/sandbox/warden/home_library.hpp"
#include "grader/sandbox/warden/landlock.hpp"
#include "grader/sandbox/warden/site.hpp"
#include "grader/sandbox/warden/system.hpp"

namespace grader::sandbox::warden {
namespace {

void lower_limit(int resource, std::int64_t value) {
    rlimit limit{};
    checked(::getrlimit(resource, &limit), "getrlimit");
    limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_max, static_cast<rlim_t>(value));
    checked(::setrlimit(resource, &limit), "setrlimit");
}

/// On a shared machine the kernel counts the user's other programs too, so the supervisor is told
/// of each start, and this is a last resort.
std::int64_t spare_processes() {
    struct sysinfo machine {};
    return site.owns_its_user() || ::sysinfo(&machine) != 0 ? 16 : machine.procs + 2048;
}

/// The supervisor applies the real limits, and can say which one was broken. These lie a little
/// beyond them, and hold in the moments between its looks.
void set_backstops(const Limits& limits) {
    lower_limit(RLIMIT_CPU, std::lround(limits.cpu_seconds + spare_cpu_seconds(limits)) + 2);
    lower_limit(RLIMIT_DATA, 2 * limits.memory + 1024 * megabyte);
    lower_limit(RLIMIT_FSIZE, limits.disk + megabyte);
    lower_limit(RLIMIT_NPROC, limits.processes + spare_processes());
    lower_limit(RLIMIT_STACK, 8 * megabyte);
    lower_limit(RLIMIT_NOFILE, 256);
    lower_limit(RLIMIT_CORE, 0);
    // Runtimes reserve far more than they use, so an inherited soft limit is lifted.
    lower_limit(RLIMIT_AS, -1);
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (const std::string& word : words) {
        pointers.push_back(const_cast<char*>(word.c_str()));
    }
    pointers.push_back(nullptr);
    return pointers;
}

/// One message on the set-up socket: an error's text, or the listener.
struct Parcel {
    std::array<char, 512> text{};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    iovec data{text.data(), text.size() - 1};
    msghdr header{.msg_iov = &data,
                  .msg_iovlen = 1,
                  .msg_control = control.data(),
                  .msg_controllen = control.size()};
};

void send_listener(int socket, int listener) {
    Parcel parcel;
    enclose(parcel.header, listener);
    checked(::sendmsg(socket, &parcel.header, 0), "sendmsg");
}

void confine(const Streams& streams) {
    if (site.isolation == Isolation::landlock) {
        restrict_files(streams.on_terminal());
    }
    if (!site.is_alone()) {
        checked(::prctl(PR_SET_PDEATHSIG, SIGKILL), "prctl");
        restrict_signals();
    }
}

std::vector<std::string> environment_of(const Run& run, const std::string& library) {
    const std::string user = HOME_USER;
    std::vector<std::string> environment = run.environment;
    for (const std::string& usual : std::vector<std::string>{
             "PATH=/usr/bin:/bin", "HOME=" + site.scratch, "TMPDIR=" + site.scratch, "LANG=C.UTF-8",
             "TERM=dumb", "TZ=UTC", "USER=" + user, "LOGNAME=" + user, "USERNAME=" + user,
             "USERPROFILE=" + site.scratch, "LD_PRELOAD=" + library,
             // A program built with -fsanitize=address would refuse to follow that library.
             "ASAN_OPTIONS=verify_asan_link_order=0"}) {
        const auto name = usual.substr(0, usual.find('=') + 1);
        if (std::ranges::none_of(environment, [&](auto& set) { return set.starts_with(name); })) {
            environment.emplace_back(usual);
        }
    }
    return environment;
}

void become_program(const Run& run, const Streams& streams, Watch watch, const std::string& library,
                    int socket) {
    checked(::setsid(), "setsid");
    streams.attach();
    if (::close_range(4, ~0U, CLOSE_RANGE_CLOEXEC) != 0) {
        for (int descriptor = 4; descriptor < 1024; ++descriptor) {
            ::fcntl(descriptor, F_SETFD, FD_CLOEXEC);
        }
    }
    checked(::chdir(site.work_folder().c_str()), "chdir");
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    for (int number = 1; number < SIGRTMIN; ++number) {
        std::signal(number, SIG_DFL);
    }
    // With fixed addresses, a program that reads memory it never set goes wrong the same way.
    ::personality(ADDR_NO_RANDOMIZE);
    set_backstops(run.limits);
    confine(streams);

    std::vector<std::string> environment = environment_of(run, library);
    if (const int listener = install_filter(watch); listener >= 0) {
        send_listener(socket, listener);
    } else {
        environment.push_back(std::string(UNWATCHED_VARIABLE) + (watch.pauses ? "=1" : "=0"));
    }
    checked(::execve(run.command.at(0).c_str(), pointers_to(run.command).data(),
                     pointers_to(environment).data()),
            "cannot start " + run.command[0]);
}

}  // namespace

Launched launch(const Run& run, Streams& streams) {
    const Watch watch{streams.on_terminal(), run.limits.skip_pauses, !site.owns_its_user(), true};
    filter_for(watch);  // Compiled here, so that later runs inherit it.
    const std::string library = place_home_library();
    auto [ours, theirs] = message_sockets();
    Launched launched{checked(::fork(), "fork")};
    if (launched.id == 0) {
        try {
            become_program(run, streams, watch, library, theirs.get());
        } catch (const std::exception& error) {
            ::send(theirs.get(), error.what(), std::strlen(error.what()), 0);
        }
        ::_exit(127);
    }
    theirs.close();
    streams.release();
    // The socket closes when the program replaces our code.
    for (;;) {
        Parcel parcel;
        if (checked(::recvmsg(ours.get(), &parcel.header, MSG_CMSG_CLOEXEC), "recvmsg") == 0) {
            return launched;
        }
        const cmsghdr* rights = CMSG_FIRSTHDR(&parcel.header);
        if (rights == nullptr) {
            throw std::runtime_error(parcel.text.data());
        }
        int listener = -1;
        std::memcpy(&listener, CMSG_DATA(rights), sizeof listener);
        launched.listener = Descriptor(listener);
    }
}

}  // namespace grader::sandbox::warden
