#pragma once

#include <linux/seccomp.h>

#include <cstdint>
#include <map>

#include "grader/base/descriptor.hpp"

namespace grader::sandbox::warden {

/// The pauses that a run's threads are in. They are measured on a clock of their own, which jumps
/// to the end of the earliest when nothing else can happen, and stands still while the program
/// waits for input. So no time is lost, pauses end in their true order, and a timer fires only if
/// the program waits for it.
class Pauses {
public:
    /// The listener is the one that announces them.
    explicit Pauses(const Descriptor& listener) : listener_(listener) {}

    void hold(const seccomp_notif& call);
    bool any_held() const { return !ends_.empty(); }

    /// False if the pauses of this turn amount to a sleep without end.
    bool end_earliest();
    void start_turn();

private:
    const Descriptor& listener_;
    std::multimap<double, std::uint64_t> ends_;  ///< Each call's id, under the time that it ends.
    double now_ = 0;
    double turn_start_ = 0;
    int ended_in_turn_ = 0;
};

}  // namespace grader::sandbox::warden
