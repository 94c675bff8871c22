#include "grader/sandbox/warden/supervisor.hpp"

#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "grader/sandbox/start_token.hpp"
#include "grader/sandbox/warden/census.hpp"
#include "grader/sandbox/warden/scratch.hpp"
#include "grader/sandbox/warden/site.hpp"
#include "grader/sandbox/warden/system.hpp"
#include "grader/sandbox/warden/warm.hpp"

namespace grader::sandbox::warden {
namespace {

using namespace std::chrono_literals;

template <typename Duration>
double seconds_in(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

double seconds_in(const timeval& time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

Descriptor open_start_token(const Run& run) {
    const std::string path = site.work_folder() + "/" + start_token;
    return std::ranges::count(run.files, start_token, &File::path) == 0
               ? Descriptor()
               : Descriptor(checked(::open(path.c_str(), O_PATH | O_CLOEXEC), "open"));
}

}  // namespace

Supervisor::Supervisor(const Run& run, const Descriptor& child_signals)
    : limits_(run.limits),
      collect_(run.collect),
      child_signals_(child_signals),
      disk_at_start_(scratch_used()),
      start_token_(open_start_token(run)),
      streams_(run),
      program_(warm_runtime.start(run, streams_)) {}

Turn Supervisor::next_turn() {
    spent_ = {};
    pauses_.start_turn();
    Ending ending;
    while (!ending) {
        ending = wait_for_event();
    }
    turn_.state = *ending;
    // A limit that was broken since the last look must not depend on when that look fell. A run
    // that is far from all of them cannot break one in a moment, and most turns are over by then.
    unseen_work_ += Clock::now() - spent_.start;
    if (wait_status_ || (turn_.waits() && (unseen_work_ > 2ms || !has_room_))) {
        turn_.state = broken_limit().value_or(turn_.state);
    }
    at_rest_ = turn_.waits() || turn_.state == State::exited;
    if (!turn_.waits()) {
        kill_all();
    }
    if (!pump()) {
        turn_.state = State::too_much_output;
    }
    if (!turn_.waits()) {
        turn_.collected = stop();
    }
    require_start();
    turn_.cpu_seconds = cpu_seconds_ - std::exchange(cpu_seconds_before_turn_, cpu_seconds_);
    return std::exchange(turn_, {});
}

Turn Supervisor::answer(const Reply& reply) {
    if (ended_between_turns_) {
        return {.state = *std::exchange(ended_between_turns_, {}), .collected = stop()};
    }
    if (over_) {
        throw std::runtime_error("the program has already ended");
    }
    try {
        write_files(reply.files);
    } catch (const std::system_error&) {
        // The program has put something in their way; it will only fail to find them.
    }
    answered_ = true;
    at_rest_ = false;
    streams_.type(reply.line);
    streams_.feed();
    return next_turn();
}

Files Supervisor::stop() {
    kill_all();
    return collect_files(collect_);
}

void Supervisor::watch_between_turns() {
    pollfd grader{STDIN_FILENO, POLLIN};
    while (!over_ && ::poll(&grader, 1, 50) == 0) {
        if (ended_between_turns_ = broken_limit(); ended_between_turns_) {
            at_rest_ = false;
            kill_all();
        }
    }
}

/// The file is held open, so a program cannot pass for a dead runtime by making it again.
void Supervisor::require_start() const {
    struct stat token {};
    if ((turn_.state != State::exited && turn_.state != State::signalled) || !start_token_ ||
        ::fstat(start_token_.get(), &token) != 0 || token.st_nlink == 0) {
        return;
    }
    rlimit memory{};
    ::getrlimit(RLIMIT_AS, &memory);
    throw std::runtime_error(std::string("the language's runtime could not start; ") +
                             (memory.rlim_max == RLIM_INFINITY
                                  ? "run `grader doctor`. "
                                  : "run grader where `ulimit -v` is unlimited. ") +
                             (turn_.errors + turn_.output).substr(0, 400));
}

/// False if there is too much output.
bool Supervisor::pump() {
    return streams_.pump(turn_) && (limits_.output_in_turn == 0 || !answered_ ||
                                    std::ssize(turn_.output) <= limits_.output_in_turn);
}

Supervisor::Ending Supervisor::wait_for_event() {
    const bool unwatched = streams_.on_terminal() && !program_.listener;
    const auto interval = unwatched || pauses_.any_held() ? 1ms : 20ms;
    std::vector<pollfd> polled{{STDIN_FILENO, POLLIN},
                               {child_signals_.get(), POLLIN},
                               {program_.listener.get(), POLLIN},
                               {program_.in_place.get(), POLLIN}};
    streams_.add_to(polled);
    ::poll(polled.data(), polled.size(), static_cast<int>(interval.count()));
    if (polled[0].revents != 0) {
        throw std::runtime_error("the grader has gone");
    }
    if (!pump()) {
        return State::too_much_output;
    }
    if (polled[1].revents != 0) {
        signalfd_siginfo signal{};
        while (::read(child_signals_.get(), &signal, sizeof signal) > 0) {
        }
        std::int64_t reaped = 0;
        while (reap(WNOHANG)) {
            ++reaped;
        }
        ended_with_program_ = wait_status_ ? reaped : 0;
    }
    if (int status = 0; !wait_status_ && polled[3].revents != 0) {
        if (::recv(program_.in_place.get(), &status, sizeof status, 0) > 0) {
            wait_status_ = W_EXITCODE(status & 0xff, 0);
        } else {
            program_.in_place.close();  // The runtime is ending, and its status will follow.
        }
    }
    if (wait_status_) {
        const int status = *wait_status_;
        turn_.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
        return WIFEXITED(status) ? State::exited : State::signalled;
    }
    if ((polled[2].revents & POLLIN) != 0) {
        if (const Ending ending = on_system_call()) {
            return ending;
        }
    } else if (polled[2].revents != 0) {
        program_.listener.close();  // Its last process is ending.
    }
    return Clock::now() - spent_.last_look >= interval ? look() : std::nullopt;
}

Supervisor::Ending Supervisor::on_system_call() {
    seccomp_notif call{};
    if (::ioctl(program_.listener.get(), SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) {
        return std::nullopt;  // A signal has cut the call short.
    }
    spent_.idle_looks = 0;
    if (call.data.nr == SYS_nanosleep || call.data.nr == SYS_clock_nanosleep) {
        return on_pause(call);
    }
    seccomp_notif_resp response{.id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    Ending ending;
    if (call.data.nr == SYS_read || call.data.nr == SYS_readv) {
        if (is_terminal(static_cast<pid_t>(call.pid), STDIN_FILENO, streams_.terminal()) &&
            !streams_.feed()) {
            ending = waiting();
        }
    } else {
        ending = on_start();
    }
    if (ending && !Turn{*ending}.waits()) {
        return ending;
    }
    ::ioctl(program_.listener.get(), SECCOMP_IOCTL_NOTIF_SEND, &response);
    return ending;
}

Supervisor::Ending Supervisor::on_pause(const seccomp_notif& call) {
    const bool is_alone = static_cast<pid_t>(call.pid) == program_.id && !pauses_.any_held() &&
                          has_one_thread(program_.id);
    pauses_.hold(call);
    return is_alone || spins() ? end_pause() : std::nullopt;
}

Supervisor::Ending Supervisor::end_pause() {
    spent_.idle_looks = 0;
    return pauses_.end_earliest() ? std::nullopt : Ending(State::asleep);
}

/// Whether a thread may be waiting in a busy loop for another's pause to end.
bool Supervisor::spins() const {
    return cpu_seconds_ - cpu_seconds_before_turn_ > limits_.cpu_seconds / 2;
}

Supervisor::Ending Supervisor::on_start() {
    return ++starts_ > limits_.processes ? broken_limit() : std::nullopt;
}

Supervisor::Ending Supervisor::look() {
    const auto now = Clock::now();
    // A long gap means that the warden itself was kept waiting, and proves nothing.
    const double gap = std::min(seconds_in(now - std::exchange(spent_.last_look, now)), 0.05);
    const Census census = take_census(program_.id, true);
    const bool working = census.working;
    if (const Ending broken = broken_limit(census)) {
        return broken;
    }
    pollfd announced{program_.listener.get(), POLLIN};
    if (!working && streams_.on_terminal() &&
        blocked_on_terminal(program_.id, streams_.terminal())) {
        // An announced read also looks blocked; it is left to its own event.
        if (::poll(&announced, 1, 0) > 0 || streams_.feed()) {
            return std::nullopt;
        }
        // Input that was on its way may have been read since: only a second look is proof.
        return blocked_on_terminal(program_.id, streams_.terminal()) &&
                       ::poll(&announced, 1, 0) == 0
                   ? Ending(waiting())
                   : std::nullopt;
    }
    // Threads are looked at one by one, so a single look can miss work that passes between them.
    spent_.idle_looks = working ? 0 : spent_.idle_looks + 1;
    if (pauses_.any_held() && (spent_.idle_looks > 1 || spins()) && ::poll(&announced, 1, 0) == 0) {
        if (const Ending endless = end_pause()) {
            return endless;
        }
    } else if (!working && !pauses_.any_held()) {
        spent_.idle_seconds += gap;
    }
    const double longest_turn = 60 + 30 * limits_.cpu_seconds + limits_.idle_seconds;
    const bool stuck =
        spent_.idle_seconds > limits_.idle_seconds || seconds_in(now - spent_.start) > longest_turn;
    return stuck ? Ending(State::asleep) : std::nullopt;
}

Supervisor::Ending Supervisor::broken_limit() {
    return broken_limit(take_census(program_.id));
}

Supervisor::Ending Supervisor::broken_limit(const Census& census) {
    const std::int64_t disk = scratch_used(disk_at_start_ + limits_.disk) - disk_at_start_;
    cpu_seconds_ = census.cpu_seconds + reaped_cpu_seconds_ - program_.earlier_cpu_seconds;
    unseen_work_ = {};
    has_room_ = census.threads == 1 && census.memory < limits_.memory / 2 &&
                disk < limits_.disk / 2 && cpu_seconds_ < limits_.cpu_seconds / 2;
    if (census.threads + ended_with_program_ > limits_.processes) {
        return State::too_many_processes;
    }
    if (std::max(census.memory, reaped_peak_memory_) > limits_.memory) {
        return State::out_of_memory;
    }
    if (disk > limits_.disk || (turn_.state == State::signalled && turn_.code == SIGXFSZ)) {
        return State::too_much_disk;
    }
    if (cpu_seconds_ > limits_.cpu_seconds ||
        (answered_ && limits_.cpu_seconds_in_turn > 0 &&
         cpu_seconds_ - cpu_seconds_before_turn_ > limits_.cpu_seconds_in_turn)) {
        return State::out_of_time;
    }
    return std::nullopt;
}

State Supervisor::waiting() const {
    return streams_.in_line_mode() ? State::waiting : State::waiting_for_key;
}

bool Supervisor::reap(int options) {
    int status = 0;
    rusage usage{};
    const pid_t reaped = ::wait4(-1, &status, options | __WALL, &usage);
    if (reaped <= 0) {
        return false;
    }
    if (warm_runtime.notice_end_of(reaped) && reaped != program_.id) {
        return true;
    }
    reaped_cpu_seconds_ += seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
    reaped_peak_memory_ = std::max<std::int64_t>(reaped_peak_memory_, usage.ru_maxrss * 1024);
    if (reaped == program_.id) {
        wait_status_ = status;
    }
    return true;
}

/// Ends the run alone, if it can. No other process can go unseen: its oldest ancestor is our child,
/// and stays in /proc until we reap it.
bool Supervisor::spare_warm_runtime() {
    if (warm_runtime.id() == 0) {
        return false;
    }
    if (warm_runtime.id() == program_.id) {
        const bool is_ready = at_rest_ && program_.in_place;
        program_.in_place.close();
        return is_ready && !has_processes(program_.id);
    }
    if (!wait_status_) {
        ::kill(program_.id, SIGKILL);
        ::waitpid(program_.id, nullptr, __WALL);
    }
    return !has_processes(program_.id);
}

void Supervisor::kill_all() {
    if (!std::exchange(over_, true) && !spare_warm_runtime()) {
        // While we have a child, the group's id cannot have passed to a stranger.
        siginfo_t child{};
        if (::waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0) {
            ::kill(site.is_alone() ? -1 : -program_.id, SIGKILL);
        }
        while (reap(0)) {
        }
    }
}

}  // namespace grader::sandbox::warden
