#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdint>

#include "grader/sandbox/bpf.hpp"
#include "grader/sandbox/warm/runtime.hpp"

namespace grader::sandbox::warm {
namespace {

/// Keeps runs from what later copies would inherit: our memory, limits and scheduling. SIGKILL and
/// SIGSTOP still reach us, and the warden recovers from both.
void shield(sigset_t& usual_signals) {
    std::signal(SIGHUP, SIG_IGN);  // Our terminal is about to close, and another thread may hear.
    sigset_t all;
    ::sigfillset(&all);
    require(::sigprocmask(SIG_SETMASK, &all, &usual_signals) == 0);
    require(::prctl(PR_SET_DUMPABLE, 0) == 0);
    using bpf::fetch;
    using bpf::if_equal;
    std::array<sock_filter, 10> filter{{{fetch, 0, 0, offsetof(seccomp_data, nr)},
                                        {if_equal, 4, 0, SYS_prlimit64},
                                        {if_equal, 3, 0, SYS_sched_setaffinity},
                                        {if_equal, 2, 0, SYS_sched_setscheduler},
                                        {if_equal, 1, 0, SYS_sched_setattr},
                                        {if_equal, 0, 3, SYS_sched_setparam},
                                        {fetch, 0, 0, bpf::first_argument},
                                        {if_equal, 0, 1, static_cast<std::uint32_t>(::getpid())},
                                        {BPF_RET, 0, 0, SECCOMP_RET_ERRNO | ESRCH},
                                        {BPF_RET, 0, 0, SECCOMP_RET_ALLOW}}};
    const sock_fprog program{filter.size(), filter.data()};
    require(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program) == 0);
}

/// True in the copy. A go-between makes it and ends, so that its parent is the warden, as that of
/// any program is. The go-between borrows our memory, which saves copying it twice.
[[gnu::noinline]] bool fork_orphan() {
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    const pid_t between = ::vfork();
    if (between == 0) {
        if (::fork() == 0) {
            return true;
        }
        ::_exit(0);
    }
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    require(between > 0 && ::waitpid(between, nullptr, 0) == between);
    return false;
}

void become_run(const Descriptors& descriptors, const sigset_t& usual_signals) {
    require(::setsid() > 0);
    take_over(descriptors);
    require(::isatty(STDIN_FILENO) == 0 || ::ioctl(STDIN_FILENO, TIOCSCTTY, 0) == 0);
    require(::prctl(PR_SET_DUMPABLE, 1) == 0);
    std::signal(SIGHUP, SIG_DFL);
    require(::sigprocmask(SIG_SETMASK, &usual_signals, nullptr) == 0);
    announce(descriptors.back(), ::getpid());
}

}  // namespace

int serve_forks() {
    sigset_t usual_signals;
    shield(usual_signals);
    announce(control_socket, static_cast<int>(Way::forks));
    for (;;) {
        const Descriptors descriptors = await_order(control_socket);
        if (fork_orphan()) {
            become_run(descriptors, usual_signals);
            return descriptors.back();
        }
        std::for_each(descriptors.begin(), descriptors.end() - 1, ::close);
        announce(descriptors.back(), 0);
        ::close(descriptors.back());
    }
}

}  // namespace grader::sandbox::warm
