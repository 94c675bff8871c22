#include "grader/sandbox/warden/filter.hpp"

#include <linux/fs.h>
#include <linux/sockios.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <cstddef>
#include <ctime>
#include <memory>

#include "grader/sandbox/bpf.hpp"
#include "grader/sandbox/warden/site.hpp"
#include "grader/sandbox/warden/system.hpp"

namespace grader::sandbox::warden {
namespace {

class Rules {
public:
    void add(std::uint32_t action, const char* call, std::vector<scmp_arg_cmp> conditions = {}) {
        const int number = seccomp_syscall_resolve_name(call);
        errno =
            -seccomp_rule_add_array(context_.get(), action, number,
                                    static_cast<unsigned>(conditions.size()), conditions.data());
        checked(-errno, std::string("seccomp rule for ") + call);
    }

    std::vector<sock_filter> compile() const {
        const Descriptor file(checked(::memfd_create("filter", MFD_CLOEXEC), "memfd_create"));
        checked(seccomp_export_bpf(context_.get(), file.get()), "seccomp_export_bpf");
        const auto size = static_cast<std::size_t>(::lseek(file.get(), 0, SEEK_END));
        std::vector<sock_filter> program(size / sizeof(sock_filter));
        checked(::pread(file.get(), program.data(), size, 0), "pread");
        return program;
    }

private:
    std::unique_ptr<void, decltype(&seccomp_release)> context_{seccomp_init(SCMP_ACT_ALLOW),
                                                               &seccomp_release};
};

/// Compares the low half only, as the kernel does for an `int` argument.
scmp_arg_cmp argument_is(unsigned index, scmp_datum_t value) {
    return {index, SCMP_CMP_MASKED_EQ, 0xFFFFFFFF, value};
}

void add_refusals(Rules& rules) {
    const std::uint32_t refuse = SCMP_ACT_ERRNO(EPERM);
    const auto refuse_all = [&](std::initializer_list<const char*> calls) {
        for (const char* call : calls) {
            rules.add(refuse, call);
        }
    };
    // State that would outlive the run, or memory that no process accounts for.
    refuse_all({"add_key", "request_key", "keyctl", "shmget", "msgget", "semget", "mq_open",
                "memfd_create", "setxattr", "lsetxattr", "fsetxattr"});
    // Ways to reach other processes, and large parts of the kernel that no exercise needs.
    refuse_all({"ptrace", "process_vm_readv", "process_vm_writev", "setpriority", "ioprio_set",
                "unshare", "setns", "mount", "bpf", "perf_event_open", "userfaultfd",
                "io_uring_setup"});
    for (const char* call : {"prlimit64", "sched_setaffinity", "sched_setscheduler",
                             "sched_setattr", "sched_setparam"}) {
        rules.add(refuse, call,
                  {site.is_alone() ? argument_is(0, 1) : scmp_arg_cmp{0, SCMP_CMP_NE, 0, 0}});
    }
    rules.add(refuse, "socket", {{0, SCMP_CMP_NE, AF_UNIX, 0}});
    rules.add(refuse, "ioctl", {argument_is(1, TIOCSTI)});
    rules.add(refuse, "clone", {{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER}});
    // Its flags cannot be filtered; the C library falls back to `clone`.
    rules.add(SCMP_ACT_ERRNO(ENOSYS), "clone3");
}

/// What namespaces would have kept out of reach, and Landlock does not.
void add_refusals_on_shared_machine(Rules& rules) {
    const auto answer_all = [&](int error, std::initializer_list<const char*> calls) {
        for (const char* call : calls) {
            rules.add(SCMP_ACT_ERRNO(error), call);
        }
    };
    const std::uint32_t refuse = SCMP_ACT_ERRNO(EPERM);
    // These succeed and do nothing. So a run stays in one process group, and dies at one stroke.
    answer_all(0, {"setsid", "setpgid", "chmod", "fchmod", "fchmodat", "utime", "utimes",
                   "futimesat", "utimensat"});
    answer_all(EPERM, {"chown", "fchown", "lchown", "fchownat", "truncate", "removexattr",
                       "lremovexattr", "fremovexattr", "inotify_add_watch", "fanotify_init"});
    answer_all(EPERM, {"connect", "bind", "shmat", "shmctl", "msgsnd", "msgrcv", "msgctl", "semop",
                       "semtimedop", "semctl", "mq_unlink", "tkill", "syslog"});
    answer_all(EOPNOTSUPP, {"fallocate"});
    // A datagram socket could send to any other without connecting.
    for (const char* call : {"socket", "socketpair"}) {
        rules.add(refuse, call, {{1, SCMP_CMP_MASKED_EQ, 0xE, SOCK_DGRAM}});
    }
    // Opening to read may empty a file, and so may the mode that is neither reading nor writing.
    for (const int flags : {O_TRUNC | O_RDONLY, O_TRUNC | O_ACCMODE}) {
        const auto wanted = static_cast<scmp_datum_t>(flags);
        rules.add(refuse, "open", {{1, SCMP_CMP_MASKED_EQ, O_TRUNC | O_ACCMODE, wanted}});
        rules.add(refuse, "openat", {{2, SCMP_CMP_MASKED_EQ, O_TRUNC | O_ACCMODE, wanted}});
    }
    for (const int command : {F_SETOWN, F_SETOWN_EX, F_SETLEASE}) {
        rules.add(refuse, "fcntl", {argument_is(1, command)});
    }
    for (const scmp_datum_t command : std::initializer_list<scmp_datum_t>{
             FIOSETOWN, SIOCSPGRP, FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR}) {
        rules.add(refuse, "ioctl", {argument_is(1, command)});
    }
}

long load(const std::vector<sock_filter>& filter, unsigned long flags) {
    const sock_fprog program{static_cast<unsigned short>(filter.size()),
                             const_cast<sock_filter*>(filter.data())};
    return ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
}

}  // namespace

const std::vector<sock_filter>& filter_for(Watch watch) {
    static std::array<std::vector<sock_filter>, 16> compiled;
    auto& filter = compiled.at((watch.reads ? 1 : 0) + (watch.pauses ? 2 : 0) +
                               (watch.starts ? 4 : 0) + (watch.marked_pauses ? 8 : 0));
    if (filter.empty()) {
        Rules rules;
        add_refusals(rules);
        if (!site.is_alone()) {
            add_refusals_on_shared_machine(rules);
        }
        if (watch.starts) {
            rules.add(SCMP_ACT_NOTIFY, "clone", {{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, 0}});
            rules.add(SCMP_ACT_NOTIFY, "fork");
            rules.add(SCMP_ACT_NOTIFY, "vfork");
        }
        if (watch.reads) {
            rules.add(SCMP_ACT_NOTIFY, "read", {argument_is(0, STDIN_FILENO)});
            rules.add(SCMP_ACT_NOTIFY, "readv", {argument_is(0, STDIN_FILENO)});
        }
        if (watch.pauses) {
            rules.add(SCMP_ACT_NOTIFY, "nanosleep");
            rules.add(SCMP_ACT_NOTIFY, "clock_nanosleep");
        } else if (watch.marked_pauses) {
            rules.add(SCMP_ACT_NOTIFY, "clock_nanosleep", {argument_is(0, CLOCK_BOOTTIME)});
        }
        filter = rules.compile();
    }
    return filter;
}

void restrict_signals() {
    const auto self = static_cast<std::uint32_t>(::getpid());
    using bpf::fetch;
    using bpf::if_equal;
    const std::vector<sock_filter> filter{
        {fetch, 0, 0, offsetof(seccomp_data, nr)},
        // From here on come the calls since Linux 5.1, which nothing needs yet. Among them are new
        // ways to signal, to open and to change a file's mode.
        {BPF_JMP | BPF_JGE | BPF_K, 0, 1, SYS_pidfd_send_signal},
        {BPF_RET, 0, 0, SECCOMP_RET_ERRNO | ENOSYS},
        {if_equal, 3, 0, SYS_kill},
        {if_equal, 2, 0, SYS_tgkill},
        {if_equal, 1, 0, SYS_rt_sigqueueinfo},
        {if_equal, 0, 5, SYS_rt_tgsigqueueinfo},
        {fetch, 0, 0, bpf::first_argument},
        {if_equal, 3, 0, self},
        {if_equal, 2, 0, -self},
        {if_equal, 1, 0, 0},
        {BPF_RET, 0, 0, SECCOMP_RET_ERRNO | EPERM},
        {BPF_RET, 0, 0, SECCOMP_RET_ALLOW}};
    checked(load(filter, 0), "cannot install the seccomp filter for signals");
}

int install_filter(Watch watch) {
    if (watch.reads || watch.pauses || watch.starts || watch.marked_pauses) {
        const long listener = load(filter_for(watch), SECCOMP_FILTER_FLAG_NEW_LISTENER);
        if (listener >= 0) {
            return static_cast<int>(listener);
        }
    }
    checked(load(filter_for({}), 0), "cannot install the seccomp filter");
    return -1;
}

}  // namespace grader::sandbox::warden
