#pragma once

#include "grader/sandbox/warden/launch.hpp"

namespace grader::sandbox::warden {

/// An interpreter that has started, has read nothing of a student's, and is forked for each run.
/// It lives only beside its own copies, since only they are kept from changing it.
class WarmInterpreter {
public:
    WarmInterpreter() = default;
    WarmInterpreter(const WarmInterpreter&) = delete;
    WarmInterpreter& operator=(const WarmInterpreter&) = delete;
    /// Left to the kernel, its time would be missing from what `time` says of the grader.
    ~WarmInterpreter() { dismiss(); }

    /// Starts the run as a copy if it allows that and all goes well, and otherwise as `launch`
    /// does.
    Launched start(const Run& run, Streams& streams);

    /// Zero while there is none.
    pid_t id() const { return process_.id; }

    /// Tells it of a process that has ended. True if that was the interpreter.
    bool notice_end_of(pid_t process);

private:
    bool warm_up(const Run& run);
    std::optional<Launched> copy(const std::string& arguments, const Streams& streams) const;
    void dismiss();

    Launched process_;
    Descriptor control_;
    Run pattern_;  ///< What it was started with.
    bool failed_ = false;
};

inline WarmInterpreter warm_interpreter;

}  // namespace grader::sandbox::warden
