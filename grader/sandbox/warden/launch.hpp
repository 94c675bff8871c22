#pragma once

#include "grader/sandbox/warden/streams.hpp"

namespace grader::sandbox::warden {

struct Launched {
    pid_t id = 0;
    Descriptor listener;  ///< Announces the watched system calls; closed if none are.
    /// Open if a warm runtime does the run in place. It says when the run is over.
    Descriptor in_place;
    double earlier_cpu_seconds = 0;  ///< What that runtime had used before the run.
};

/// Starts the program under its limits and its filter. Throws if the fault is ours.
Launched launch(const Run& run, Streams& streams);

/// The kernel's backstop on CPU time counts a process's whole life, so it leaves this much for the
/// earlier runs of a warm runtime.
inline double spare_cpu_seconds(const Limits& limits) {
    return limits.cpu_seconds / 2;
}

}  // namespace grader::sandbox::warden
