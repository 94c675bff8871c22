#pragma once

#include <poll.h>
#include <sys/types.h>

#include <array>

#include "grader/base/descriptor.hpp"
#include "grader/sandbox/run.hpp"

namespace grader::sandbox::warden {

/// A program's descriptors 0 to 3, on a pseudo-terminal or on pipes, and our ends of them.
class Streams {
public:
    explicit Streams(const Run& run);

    /// What are to be the program's descriptors 0 to 3.
    std::array<int, 4> program_ends() const;
    void replace_channel(Descriptor theirs) { channel_ = {{}, std::move(theirs)}; }

    /// In the new process: makes them its own.
    void attach() const;
    /// In the warden, once the process has them.
    void release();

    bool on_terminal() const { return terminal_ != 0; }
    dev_t terminal() const { return terminal_; }
    bool in_line_mode() const;

    void add_to(std::vector<pollfd>& polled) const;

    /// Moves output into `turn`, and piped input to the program. False past the output limit.
    bool pump(Turn& turn);

    /// Holds a line, or the end of the input, until the program reads.
    void type(const std::optional<std::string>& line);

    /// For a program that reads the terminal: true if it has, or is now given, something to read.
    bool feed();

private:
    void open_terminal();
    void open_pipes();
    bool take(Descriptor& from, std::string& into, std::size_t& room);

    struct Pair {
        Descriptor ours;
        Descriptor theirs;
    };
    Pair input_;
    Pair output_;  ///< On a terminal: its master and slave sides.
    Pair errors_;
    Pair channel_;
    dev_t terminal_ = 0;
    std::string unsent_;
    std::size_t sent_ = 0;
    bool input_ended_ = false;
    std::size_t output_room_;
    std::size_t channel_room_ = 16 * megabyte;
};

}  // namespace grader::sandbox::warden
