#include "grader/sandbox/warden/streams.hpp"

#include <pty.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>

#include "grader/sandbox/warden/system.hpp"

namespace grader::sandbox::warden {
namespace {

constexpr char end_of_input = '\x04';

void make_pipe(Descriptor& reading, Descriptor& writing) {
    std::array<int, 2> ends{};
    checked(::pipe2(ends.data(), O_CLOEXEC), "pipe");
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
}

}  // namespace

Streams::Streams(const Run& run)
    : unsent_(run.input.value_or("")), output_room_(static_cast<std::size_t>(run.limits.output)) {
    if (run.input) {
        open_pipes();
    } else {
        open_terminal();
    }
    make_pipe(channel_.ours, channel_.theirs);
    for (const Pair* pair : {&input_, &output_, &errors_, &channel_}) {
        if (pair->ours) {
            checked(::fcntl(pair->ours.get(), F_SETFL, O_NONBLOCK), "fcntl");
        }
    }
}

void Streams::open_pipes() {
    make_pipe(input_.theirs, input_.ours);
    make_pipe(output_.ours, output_.theirs);
    make_pipe(errors_.ours, errors_.theirs);
}

void Streams::open_terminal() {
    // Line mode and nothing else: no echo, editing keys, signals or changed line ends.
    termios modes{};
    modes.c_cflag = CS8 | CREAD;
    modes.c_lflag = ICANON;
    modes.c_cc[VEOF] = end_of_input;
    modes.c_cc[VMIN] = 1;
    ::cfsetspeed(&modes, B38400);
    const winsize size{.ws_row = 50, .ws_col = 120};
    int master = -1;
    int slave = -1;
    checked(::openpty(&master, &slave, nullptr, &modes, &size), "cannot open a terminal");
    output_ = {Descriptor(master), Descriptor(slave)};
    struct stat device {};
    checked(::fstat(slave, &device), "fstat");
    terminal_ = device.st_rdev;
}

std::array<int, 4> Streams::program_ends() const {
    const int output = output_.theirs.get();
    return {on_terminal() ? output : input_.theirs.get(), output,
            on_terminal() ? output : errors_.theirs.get(), channel_.theirs.get()};
}

void Streams::attach() const {
    int number = 0;
    for (const int descriptor : program_ends()) {
        checked(::dup2(descriptor, number++), "dup2");
    }
    if (on_terminal()) {
        checked(::ioctl(STDIN_FILENO, TIOCSCTTY, 0), "cannot take the terminal");
    }
}

void Streams::release() {
    input_.theirs.close();
    errors_.theirs.close();
    channel_.theirs.close();
    if (!on_terminal()) {
        output_.theirs.close();
    }
}

bool Streams::in_line_mode() const {
    termios modes{};
    return ::tcgetattr(output_.ours.get(), &modes) != 0 || (modes.c_lflag & ICANON) != 0;
}

void Streams::add_to(std::vector<pollfd>& polled) const {
    polled.push_back({input_.ours.get(), POLLOUT});
    for (const Pair* pair : {&output_, &errors_, &channel_}) {
        polled.push_back({pair->ours.get(), POLLIN});
    }
}

bool Streams::take(Descriptor& from, std::string& into, std::size_t& room) {
    const std::size_t limit = into.size() + room;
    if (from && !read_available(from, into, limit)) {
        from.close();
    }
    const bool fits = into.size() <= limit;
    into.resize(std::min(into.size(), limit));
    room = limit - into.size();
    return fits;
}

bool Streams::pump(Turn& turn) {
    if (input_.ours) {
        const ssize_t count = ::write(input_.ours.get(), &unsent_[sent_], unsent_.size() - sent_);
        sent_ += count < 0 ? 0 : static_cast<std::size_t>(count);
        if (sent_ == unsent_.size() || (count < 0 && errno != EAGAIN)) {
            input_.ours.close();
        }
    }
    return take(output_.ours, turn.output, output_room_) &&
           take(errors_.ours, turn.errors, output_room_) &&
           take(channel_.ours, turn.channel, channel_room_);
}

void Streams::type(const std::optional<std::string>& line) {
    input_ended_ = !line;
    const bool one_key = line && line->size() == 1 && !in_line_mode();
    unsent_ = line ? *line + (one_key ? "" : "\n") : "";
    sent_ = 0;
}

bool Streams::feed() {
    // Polling also makes the kernel deliver input that is still on its way.
    pollfd slave{output_.theirs.get(), POLLIN};
    if (::poll(&slave, 1, 0) > 0) {
        return true;
    }
    // Line mode holds 4,095 bytes, so a longer line goes in pieces, each pushed on by ^D.
    constexpr std::size_t piece_size = 2048;
    std::string piece = unsent_.substr(sent_, piece_size);
    if (piece.empty() && !input_ended_) {
        return false;
    }
    sent_ += piece.size();
    if (piece.empty() || (!piece.ends_with('\n') && in_line_mode())) {
        piece += end_of_input;
    }
    return ::write(output_.ours.get(), piece.data(), piece.size()) > 0;
}

}  // namespace grader::sandbox::warden
