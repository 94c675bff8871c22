#pragma once

#include "grader/sandbox/warden/launch.hpp"

namespace grader::sandbox::warden {

/// A runtime that has started, and takes one run after another in one of the ways of `warm::Way`.
/// It lives only beside its own runs, since only they are kept from changing it.
class WarmRuntime {
public:
    WarmRuntime() = default;
    WarmRuntime(const WarmRuntime&) = delete;
    WarmRuntime& operator=(const WarmRuntime&) = delete;
    /// Left to the kernel, its time would be missing from what `time` says of the grader.
    ~WarmRuntime() { dismiss(); }

    /// Starts the run warm if it allows that and all goes well, and otherwise as `launch` does.
    Launched start(const Run& run, Streams& streams);

    /// Zero while there is none.
    pid_t id() const { return process_.id; }

    /// The same, but zero for one that does its runs in place, and so is part of them.
    pid_t bystander() const { return forks_ ? id() : 0; }

    /// Tells it of a process that has ended. True if that was the runtime.
    bool notice_end_of(pid_t process);

private:
    bool warm_up(const Run& run);
    std::optional<Launched> order(const std::string& arguments, const Streams& streams) const;
    void dismiss();

    Launched process_;
    Descriptor control_;
    Run pattern_;  ///< What it was started with.
    bool forks_ = false;
    bool failed_ = false;
};

inline WarmRuntime warm_runtime;

}  // namespace grader::sandbox::warden
