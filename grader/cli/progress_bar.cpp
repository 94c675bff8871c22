#include "grader/cli/progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>

namespace grader::cli {

ProgressBar::ProgressBar() {
    const char* kind = std::getenv("TERM");
    on_terminal_ =
        ::isatty(STDERR_FILENO) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void ProgressBar::show(const marking::Progress& progress) {
    const Clock::time_point now = Clock::now();
    if (!on_terminal_ || progress.total == 0 || now - drawn_ < std::chrono::milliseconds(100)) {
        return;
    }
    constexpr std::size_t width = 24;
    const std::string filled(width * progress.done / progress.total, '#');
    std::string line =
        fmt::format("Marking [{:-<{}}] {}/{}", filled, width, progress.done, progress.total);
    const double seconds = std::chrono::duration<double>(now - started_).count();
    if (seconds > 5 && progress.done > 0) {
        const double left = seconds * static_cast<double>(progress.total - progress.done) /
                            static_cast<double>(progress.done);
        line += left > 90 ? fmt::format(", about {} min left", std::lround(left / 60))
                          : fmt::format(", about {} s left", std::lround(left));
    }
    if (line != line_) {
        fmt::print(stderr, "\r{}\x1b[K", line);
        line_ = line;
        drawn_ = now;
    }
}

void ProgressBar::clear() {
    if (!line_.empty()) {
        std::fputs("\r\x1b[K", stderr);
        line_.clear();
    }
}

}  // namespace grader::cli
