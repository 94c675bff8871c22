#include "grader/sandbox/warden/filter.hpp"

#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <memory>

#include "grader/sandbox/warden/system.hpp"

namespace grader::sandbox::warden {
namespace {

class Rules {
public:
    void add(std::uint32_t action, const char* call, std::vector<scmp_arg_cmp> conditions = {}) {
        const int number = seccomp_syscall_resolve_name(call);
        errno = -seccomp_rule_add_array(context_.get(), action, number,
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
        rules.add(refuse, call, {argument_is(0, 1)});
    }
    rules.add(refuse, "socket", {{0, SCMP_CMP_NE, AF_UNIX, 0}});
    rules.add(refuse, "ioctl", {argument_is(1, TIOCSTI)});
    rules.add(refuse, "clone", {{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER}});
    // Its flags cannot be filtered; the C library falls back to `clone`.
    rules.add(SCMP_ACT_ERRNO(ENOSYS), "clone3");
}

long load(const std::vector<sock_filter>& filter, unsigned long flags) {
    const sock_fprog program{static_cast<unsigned short>(filter.size()),
                             const_cast<sock_filter*>(filter.data())};
    return ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
}

}  // namespace

const std::vector<sock_filter>& filter_for(Watch watch) {
    static std::array<std::vector<sock_filter>, 4> compiled;
    auto& filter = compiled.at((watch.reads ? 1 : 0) + (watch.pauses ? 2 : 0));
    if (filter.empty()) {
        Rules rules;
        add_refusals(rules);
        if (watch.reads) {
            rules.add(SCMP_ACT_NOTIFY, "read", {argument_is(0, STDIN_FILENO)});
            rules.add(SCMP_ACT_NOTIFY, "readv", {argument_is(0, STDIN_FILENO)});
        }
        if (watch.pauses) {
            rules.add(SCMP_ACT_NOTIFY, "nanosleep");
            rules.add(SCMP_ACT_NOTIFY, "clock_nanosleep");
        }
        filter = rules.compile();
    }
    return filter;
}

int install_filter(Watch watch) {
    if (watch.reads || watch.pauses) {
        const long listener = load(filter_for(watch), SECCOMP_FILTER_FLAG_NEW_LISTENER);
        if (listener >= 0) {
            return static_cast<int>(listener);
        }
    }
    checked(load(filter_for({}), 0), "cannot install the seccomp filter");
    return -1;
}

}  // namespace grader::sandbox::warden
