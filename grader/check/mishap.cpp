#include "grader/check/mishap.hpp"

#include <fmt/core.h>

#include <csignal>

#include "grader/base/text.hpp"

namespace grader::check {
namespace {

std::string size_in_words(std::int64_t bytes) {
    const auto size = static_cast<double>(bytes);
    if (bytes >= sandbox::megabyte) {
        return format_number(size / sandbox::megabyte) + " MB";
    }
    return bytes % 1024 == 0 ? format_number(size / 1024) + " KB" : counted(size, "byte");
}

std::string cause_of_signal(std::int64_t signal) {
    switch (signal) {
    case SIGSEGV:
    case SIGBUS:
        return "it used memory that is not its own (a segmentation fault). Look for an index past "
               "the end of an array, a pointer that was never set, or a function that calls "
               "itself without end.";
    case SIGFPE:
        return "it divided by zero.";
    case SIGABRT:
        return "it gave up (it aborted). Look for an `assert` that fails, or a write past the end "
               "of an array.";
    case SIGILL:
    case SIGTRAP:
        return "it reached code that cannot run. Look for a function that ends without `return`.";
    default:
        return fmt::format("it was stopped by signal {}.", signal);
    }
}

Finding past_limit(std::string limit, std::string message) {
    return Finding::no(Proof::run(Driven::as_meant), {std::move(message)},
                       {Fault::Kind::limit, std::move(limit)});
}

}  // namespace

std::optional<Finding> describe_ending(const sandbox::Turn& turn, const sandbox::Limits& limits) {
    using sandbox::State;
    switch (turn.state) {
    case State::signalled:
        return Finding::no(Proof::run(Driven::as_meant),
                           {"Your program crashed: " + cause_of_signal(turn.code)},
                           {Fault::Kind::crash, fmt::format("signal {}", turn.code)});
    case State::out_of_time:
        return past_limit("time", fmt::format("Your program was still working when its time ran "
                                              "out ({}). Look for a loop that never "
                                              "ends.",
                                              counted(limits.cpu_seconds, "second")));
    case State::out_of_memory:
        return past_limit(
            "memory",
            fmt::format(
                "Your program used more than {} of memory. Look for a list or a string that never "
                "stops growing.",
                size_in_words(limits.memory)));
    case State::too_much_output:
        return past_limit("output", fmt::format("Your program printed more than {} of output, and "
                                                "was stopped. Look for a loop that "
                                                "prints and never ends.",
                                                size_in_words(limits.output)));
    case State::too_much_disk:
        return past_limit("disk", fmt::format("Your program wrote more than {} to files. Look for "
                                              "a loop that writes and never ends.",
                                              size_in_words(limits.disk)));
    case State::too_many_processes:
        return past_limit(
            "processes",
            fmt::format("Your program started more than {} processes or threads at once.",
                        limits.processes));
    case State::asleep:
        return Finding::cannot_tell({"Your program paused for a long time without ending or asking "
                                     "for input, so it was stopped. Your teacher will look at it."})
            .named("asleep");
    default:
        return std::nullopt;
    }
}

std::optional<Finding> obstacle_in(const languages::Build& built) {
    switch (built.outcome) {
    case languages::Build::Outcome::faulty:
        return Finding::no(Proof::build(), built.evidence,
                           {Fault::Kind::build, "build", built.evidence.source});
    case languages::Build::Outcome::unsupported:
        return Finding::cannot_tell(built.evidence).named("build");
    default:
        return std::nullopt;
    }
}

Finding describe_crash(languages::Crash crash) {
    Evidence& evidence = crash.evidence;
    if (crash.unsupported) {
        return Finding::cannot_tell(std::move(evidence)).named("unsupported");
    }
    Fault fault{Fault::Kind::crash, crash.error, evidence.source,
                evidence.source && !crash.unwritten};
    return Finding::no(Proof::run(Driven::as_meant), std::move(evidence), std::move(fault));
}

}  // namespace grader::check
