#include "grader/sandbox/warden/warm.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "grader/sandbox/warden/census.hpp"
#include "grader/sandbox/warden/site.hpp"
#include "grader/sandbox/warden/system.hpp"
#include "grader/sandbox/warm/order.hpp"

namespace grader::sandbox::warden {
namespace {

constexpr std::size_t longest_arguments = 32768;  // The launcher reads so many bytes.

std::optional<pid_t> await_number(const Descriptor& socket) {
    constexpr int patience_ms = 10'000;
    pollfd polled{socket.get(), POLLIN};
    pid_t number = 0;
    if (::poll(&polled, 1, patience_ms) != 1 ||
        ::recv(socket.get(), &number, sizeof number, 0) != sizeof number) {
        return std::nullopt;
    }
    return number;
}

bool send_order(const Descriptor& control, const warm::Descriptors& descriptors) {
    warm::Order order;
    enclose(order.header, descriptors);
    return ::sendmsg(control.get(), &order.header, MSG_NOSIGNAL) > 0;
}

/// All that a run inherits, and so must have in common with the runtime.
Run pattern_of(const Run& run) {
    Run pattern{run.command, run.environment, {}, run.limits};
    pattern.command.resize(std::min(run.warm_words, run.command.size()));
    if (run.warm_words == whole_command) {
        pattern.environment.push_back(std::string(warm::variable) + "=1");
    }
    // The supervisor alone applies these.
    pattern.limits.idle_seconds = pattern.limits.cpu_seconds_in_turn = 0;
    pattern.limits.output = pattern.limits.output_in_turn = 0;
    if (run.input) {
        pattern.input = "";
    }
    return pattern;
}

bool same_pattern(const Run& first, const Run& second) {
    return first.command == second.command && first.environment == second.environment &&
           first.limits == second.limits && first.input == second.input;
}

std::string arguments_of(const Run& run) {
    std::string arguments;
    for (std::size_t index = run.warm_words; index < run.command.size(); ++index) {
        const std::string& word = run.command[index];
        arguments.append(word, 0, word.find('\0')).push_back('\0');  // As `execve` would cut it.
    }
    return arguments + ".";
}

}  // namespace

Launched WarmRuntime::start(const Run& run, Streams& streams) {
    const std::string arguments = arguments_of(run);
    // Otherwise a run is kept to the process group that it starts in, or its forks are watched.
    if (run.warm_words > 0 && run.warm_words != run.command.size() && site.owns_its_user() &&
        !failed_ && arguments.size() <= longest_arguments) {
        const Run pattern = pattern_of(run);
        auto launched =
            id() != 0 && same_pattern(pattern, pattern_) ? order(arguments, streams) : std::nullopt;
        if (!launched && warm_up(pattern)) {
            launched = order(arguments, streams);
        }
        if (launched) {
            streams.release();
            return std::move(*launched);
        }
    }
    dismiss();
    return launch(run, streams);
}

bool WarmRuntime::notice_end_of(pid_t process) {
    if (process != id()) {
        return false;
    }
    process_ = {};
    return true;
}

bool WarmRuntime::warm_up(const Run& run) {
    dismiss();
    // Python chooses its buffering as it starts, so it needs streams of the same kind.
    Streams streams(run);
    auto [ours, theirs] = message_sockets();
    streams.replace_channel(std::move(theirs));
    process_ = launch(run, streams);
    control_ = std::move(ours);
    pattern_ = run;
    const auto way = await_number(control_);
    forks_ = way == static_cast<int>(warm::Way::forks);
    failed_ = !way;
    return !failed_;
}

std::optional<Launched> WarmRuntime::order(const std::string& arguments,
                                           const Streams& streams) const {
    const double used = forks_ ? 0 : take_census(id()).cpu_seconds;
    if (used > spare_cpu_seconds(pattern_.limits)) {
        return std::nullopt;
    }
    ::kill(id(), SIGCONT);  // The last run may have stopped it.
    auto [ours, theirs] = message_sockets();
    const auto [input, output, errors, channel] = streams.program_ends();
    if (!send_order(control_, {input, output, errors, channel, theirs.get()})) {
        return std::nullopt;
    }
    theirs.close();
    const auto first = await_number(ours);
    const auto second = first ? await_number(ours) : std::nullopt;
    if (!first || !second || ::send(ours.get(), arguments.data(), arguments.size(), 0) < 0) {
        return std::nullopt;
    }
    Launched launched{std::max(*first, *second)};
    if (!forks_) {
        launched = {.id = id(), .in_place = std::move(ours), .earlier_cpu_seconds = used};
    }
    if (process_.listener) {
        launched.listener =
            Descriptor(checked(::fcntl(process_.listener.get(), F_DUPFD_CLOEXEC, 0), "fcntl"));
    }
    return launched;
}

/// Between runs, every other process is the runtime or a copy that never began.
void WarmRuntime::dismiss() {
    if (id() != 0) {
        ::kill(-1, SIGKILL);
        while (::waitpid(-1, nullptr, __WALL) > 0) {
        }
        process_ = {};
    }
}

}  // namespace grader::sandbox::warden
