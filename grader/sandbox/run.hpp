#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/file.hpp"

namespace grader::sandbox {

constexpr std::int64_t megabyte = 1 << 20;

struct Limits {
    double cpu_seconds = 2;
    double idle_seconds = 5;  ///< In one turn, with no thread working and none reading.
    std::int64_t memory = 256 * megabyte;  ///< Resident, over all its processes.
    std::int64_t output = 1 * megabyte;
    std::int64_t disk = 64 * megabyte;
    std::int64_t processes = 64;  ///< Threads count.
    bool skip_pauses = true;      ///< The system calls that sleep return at once.

    /// Unless zero, these apply as well to each turn after the first.
    std::int64_t output_in_turn = 0;
    double cpu_seconds_in_turn = 0;

    bool operator==(const Limits&) const = default;
};

/// The folder in which every run starts, holding `Run::files` and nothing else.
constexpr const char* work_folder = "/tmp/work";

constexpr std::size_t whole_command = SIZE_MAX;

/// What to run. Each run starts clean: nothing is left of the one before.
struct Run {
    std::vector<std::string> command;      ///< The first word is a path; `./main` will do.
    std::vector<std::string> environment;  ///< NAME=value, beyond PATH, HOME, LANG, TERM and TZ.
    /// Written to the work folder, all executable. A path may start `../` to lie beside it.
    Files files;
    Limits limits;
    /// With a value, the program runs on pipes and reads this; without, it gets a terminal.
    std::optional<std::string> input;
    /// Files to bring back when it ends, by path; "*.class" takes every file that ends so.
    std::vector<std::string> collect;
    /// Unless zero: so many words of the command, or the `whole_command`, start a runtime that can
    /// wait for orders, as warm/order.hpp describes. It may then be started once for all such runs.
    std::size_t warm_words = 0;
    /// The program is taken to do the same whenever it is given the same, so the sandbox's journal
    /// may answer for it. Such a run collects nothing.
    bool repeatable = false;
};

/// Why a turn is over. For all but the first two, the run is over too.
enum class State : std::uint8_t {
    waiting,          ///< For a line.
    waiting_for_key,  ///< With the terminal's line mode off, as in "press any key".
    exited,
    signalled,
    out_of_time,
    out_of_memory,
    too_much_output,
    too_much_disk,
    too_many_processes,
    asleep,  ///< The wall-clock backstop: neither working nor reading.
};

/// What a program did between one input and the next.
struct Turn {
    State state = State::exited;
    std::int64_t code = 0;  ///< The exit status, or the signal.
    std::string output;     ///< Raw bytes: both streams on a terminal, standard output on pipes.
    std::string errors;     ///< Standard error, on pipes.
    std::string channel;    ///< What it wrote to descriptor 3, which our launchers report on.
    Files collected;
    double cpu_seconds = 0;  ///< Spent in this turn, to the nearest tick of the clock.

    bool waits() const { return state == State::waiting || state == State::waiting_for_key; }
    bool succeeded() const { return state == State::exited && code == 0; }
};

/// What to give a program that waits.
struct Reply {
    std::optional<std::string> line;  ///< Without its end. No value ends the input for good.
    Files files;                      ///< Written first, as `Run::files` are.
};

}  // namespace grader::sandbox
