// A Python interpreter loads this before it has read any of a student's code, and stays here,
// making a copy of itself for each run. Only the copies return. The other side is warden/warm.cpp.
//
// The interpreter was started as any program is, so each copy inherits its limits and its filter.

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
#include <cstring>

#include "grader/sandbox/bpf.hpp"
#include "grader/sandbox/forker/order.hpp"
#include "grader/sandbox/run.hpp"

// Part of Python's stable interface, so one build serves every version, and needs no headers.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" void PyOS_BeforeFork();
extern "C" void PyOS_AfterFork_Child();
// NOLINTEND(readability-identifier-naming)

namespace grader::sandbox::forker {
namespace {

/// The warden notices that we have gone, and starts the run in the plain way.
void require(bool holds) {
    if (!holds) {
        ::_exit(1);
    }
}

/// Keeps runs from what later copies would inherit: our memory, limits and scheduling. SIGKILL and
/// SIGSTOP still reach us, and the warden recovers from both.
void shield(sigset_t& usual_signals) {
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

Descriptors await_order() {
    Order order;
    require(::recvmsg(control_socket, &order.header, 0) > 0);
    const cmsghdr* rights = CMSG_FIRSTHDR(&order.header);
    Descriptors descriptors{};
    require(rights != nullptr && rights->cmsg_len == CMSG_LEN(sizeof descriptors));
    std::memcpy(descriptors.data(), CMSG_DATA(rights), sizeof descriptors);
    return descriptors;
}

void announce(int socket, pid_t id) {
    require(::send(socket, &id, sizeof id, MSG_NOSIGNAL) == sizeof id);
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
    // They arrived in rising order, all above 3, so none is overwritten before its turn.
    int number = 0;
    for (const int descriptor : descriptors) {
        require(::dup2(descriptor, number++) >= 0 && ::close(descriptor) == 0);
    }
    require(::isatty(STDIN_FILENO) == 0 || ::ioctl(STDIN_FILENO, TIOCSCTTY, 0) == 0);
    require(::chdir(work_folder) == 0);
    require(::prctl(PR_SET_DUMPABLE, 1) == 0);
    require(::sigprocmask(SIG_SETMASK, &usual_signals, nullptr) == 0);
    PyOS_AfterFork_Child();
    announce(run_socket, ::getpid());
}

void serve() {
    sigset_t usual_signals;
    shield(usual_signals);
    PyOS_BeforeFork();
    announce(control_socket, 0);
    for (;;) {
        const Descriptors descriptors = await_order();
        if (fork_orphan()) {
            become_run(descriptors, usual_signals);
            return;
        }
        std::for_each(descriptors.begin(), descriptors.end() - 1, ::close);
        announce(descriptors.back(), 0);
        ::close(descriptors.back());
    }
}

}  // namespace
}  // namespace grader::sandbox::forker

/// Makes no module, so in each copy the import ends in a SystemError, which the launcher expects.
extern "C" void* PyInit_forker() {  // NOLINT(readability-identifier-naming)
    grader::sandbox::forker::serve();
    return nullptr;
}
