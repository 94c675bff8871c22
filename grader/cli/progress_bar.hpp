#pragma once

#include <chrono>

#include "grader/marking/class/class_run.hpp"

namespace grader::cli {

/// A line on standard error that is redrawn in place. It draws nothing unless that is a terminal.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    void show(const marking::Progress& progress);
    void clear();

private:
    using Clock = std::chrono::steady_clock;

    bool on_terminal_;
    Clock::time_point started_ = Clock::now();
    Clock::time_point drawn_;
    std::string line_;
};

}  // namespace grader::cli
