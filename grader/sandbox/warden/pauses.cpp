#include "grader/sandbox/warden/pauses.hpp"

#include <sys/ioctl.h>
#include <sys/syscall.h>

#include <algorithm>
#include <ctime>

#include "grader/sandbox/home/settings.h"
#include "grader/sandbox/warden/census.hpp"

namespace grader::sandbox::warden {
namespace {

double length_of_pause(const seccomp_notif& call) {
    const bool has_clock = call.data.nr == SYS_clock_nanosleep;
    timespec until{};
    timespec from{};
    peek(static_cast<pid_t>(call.pid), call.data.args[has_clock ? 2 : 0], &until, sizeof until);
    if (has_clock && (call.data.args[1] & TIMER_ABSTIME) != 0) {
        ::clock_gettime(static_cast<clockid_t>(call.data.args[0]), &from);
    }
    return std::max(0.0, static_cast<double>(until.tv_sec) - static_cast<double>(from.tv_sec) +
                             static_cast<double>(until.tv_nsec - from.tv_nsec) / 1e9);
}

}  // namespace

void Pauses::hold(const seccomp_notif& call) {
    ends_.emplace(now_ + length_of_pause(call), call.id);
}

bool Pauses::end_earliest() {
    auto [end, id] = *ends_.begin();
    ends_.erase(ends_.begin());
    if (::ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_ID_VALID, &id) != 0) {
        return true;  // A signal has cut it short.
    }
    now_ = end;
    if (++ended_in_turn_ > most_pauses || now_ - turn_start_ > double{longest_pause}) {
        return false;
    }
    seccomp_notif_resp response{.id = id};
    ::ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_SEND, &response);
    return true;
}

void Pauses::start_turn() {
    turn_start_ = now_;
    ended_in_turn_ = 0;
}

}  // namespace grader::sandbox::warden
