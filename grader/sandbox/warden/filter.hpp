#pragma once

#include <linux/filter.h>

#include <vector>

namespace grader::sandbox::warden {

/// The system calls that the warden is told of before they run.
struct Watch {
    bool reads = false;   ///< Of descriptor 0.
    bool pauses = false;  ///< `nanosleep` and `clock_nanosleep`.
    bool starts = false;  ///< Of processes and threads.
    /// Those on the boot-time clock alone. A runtime whose own threads must really sleep has its
    /// program's pauses made on that one.
    bool marked_pauses = false;
};

/// A seccomp program that refuses what could outlive a run or reach the warden.
const std::vector<sock_filter>& filter_for(Watch watch);

/// Where the machine's processes are in reach: lets the calling process, and those that it starts,
/// signal only it or its whole group.
void restrict_signals();

/// Puts the calling process under `filter_for(watch)`, and returns the descriptor on which the
/// watched calls are announced. Where the kernel offers none, nothing is watched, and it is -1.
int install_filter(Watch watch);

}  // namespace grader::sandbox::warden
