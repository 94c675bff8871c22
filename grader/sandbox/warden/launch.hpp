#pragma once

#include "grader/sandbox/warden/streams.hpp"

namespace grader::sandbox::warden {

struct Launched {
    pid_t id = 0;
    Descriptor listener;  ///< Announces the watched system calls; closed if none are.
};

/// Starts the program under its limits and its filter. Throws if the fault is ours.
Launched launch(const Run& run, Streams& streams);

}  // namespace grader::sandbox::warden
