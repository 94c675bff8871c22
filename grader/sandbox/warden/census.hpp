#pragma once

#include <sys/types.h>

#include <cstdint>

/// What /proc says of the sandbox's processes, the warden apart.
namespace grader::sandbox::warden {

struct Census {
    double cpu_seconds = 0;
    std::int64_t memory = 0;
    std::int64_t threads = 0;
    bool working = false;  ///< Some thread is running, or is ready to.
};

/// `group` is the process group of the run, which matters unless the warden is alone.
/// Only with `looks_for_work` does `working` take in every thread, which takes much longer.
Census take_census(pid_t group, bool looks_for_work = false);

/// Other than the warm runtime. Those that have ended and are not yet reaped count too.
bool has_processes(pid_t group);

/// Whether the thread is its process's only one.
bool has_one_thread(pid_t thread);

bool is_terminal(pid_t thread, long descriptor, dev_t terminal);

/// Whether a thread is blocked on the terminal, in `read`, `select`, `poll` or `epoll`.
bool blocked_on_terminal(pid_t group, dev_t terminal);

/// Copies from a program's memory. False if that cannot be done.
bool peek(pid_t thread, std::uint64_t address, void* into, std::size_t size);

}  // namespace grader::sandbox::warden
