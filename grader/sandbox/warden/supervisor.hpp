#pragma once

#include <linux/seccomp.h>

#include <chrono>

#include "grader/sandbox/warden/census.hpp"
#include "grader/sandbox/warden/launch.hpp"
#include "grader/sandbox/warden/pauses.hpp"

namespace grader::sandbox::warden {

/// Watches one run, from its start to the death of its last process.
///
/// The kernel announces each read of descriptor 0, so the end of a turn is an event and not a
/// guess. A regular look at /proc applies the limits, and finds a program that waits in some other
/// way, such as `select`.
class Supervisor {
public:
    /// `child_signals` is a signalfd for SIGCHLD.
    Supervisor(const Run& run, const Descriptor& child_signals);
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;
    ~Supervisor() { kill_all(); }

    Turn next_turn();
    Turn answer(const Reply& reply);
    Files stop();
    /// Keeps to the limits until the grader next speaks: a thread may work while another waits.
    void watch_between_turns();

private:
    using Clock = std::chrono::steady_clock;
    using Ending = std::optional<State>;

    /// How the time of one turn has gone.
    struct Spent {
        Clock::time_point start = Clock::now();
        Clock::time_point last_look = start;
        double idle_seconds = 0;
        int idle_looks = 0;  ///< In a row.
    };

    void require_start() const;
    bool pump();
    Ending wait_for_event();
    Ending on_system_call();
    Ending on_pause(const seccomp_notif& call);
    Ending end_pause();
    bool spins() const;
    Ending on_start();
    Ending look();
    Ending broken_limit();
    Ending broken_limit(const Census& census);
    State waiting() const;
    bool reap(int options);
    bool spare_warm_runtime();
    void kill_all();

    Limits limits_;
    std::vector<std::string> collect_;
    const Descriptor& child_signals_;
    std::int64_t disk_at_start_;
    Descriptor start_token_;
    Streams streams_;
    Launched program_;
    Pauses pauses_{program_.listener};
    Clock::duration unseen_work_{};  ///< Since the last look.
    bool has_room_ = true;  ///< At the last look it had one thread, and was far from every limit.
    Spent spent_;
    Turn turn_;
    std::optional<int> wait_status_;
    double cpu_seconds_ = 0;  ///< At the last look.
    double cpu_seconds_before_turn_ = 0;
    double reaped_cpu_seconds_ = 0;
    std::int64_t reaped_peak_memory_ = 0;
    /// A program's end hangs up on its children, which may be gone before they are counted.
    std::int64_t ended_with_program_ = 0;
    std::int64_t starts_ = 0;
    Ending ended_between_turns_;
    bool answered_ = false;
    bool at_rest_ = false;  ///< It waits for input, or has ended by itself.
    bool over_ = false;
};

}  // namespace grader::sandbox::warden
