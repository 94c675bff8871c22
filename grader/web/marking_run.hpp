#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "grader/marking/class/class_run.hpp"
#include "grader/web/http/message.hpp"

namespace grader::web {

/// Marks a class in the background. Destroying it cancels it; what was marked stays.
class MarkingRun {
public:
    struct State {
        bool begun = false;
        bool over = false;
        marking::Progress progress;
        marking::RunReport report;
        std::string failure;
    };

    /// `uploads` holds the job's files.
    MarkingRun(std::string rubric, marking::ClassJob job, std::shared_ptr<Uploads> uploads);
    ~MarkingRun() { cancel(); }

    /// Waits until the input has been checked. Throws InputError if it is bad.
    void await_start();
    /// Throws InputError if the run failed.
    void await_end();
    /// The same, but gives up after a while. Returns whether it has ended.
    bool await_end(std::chrono::seconds patience);
    State state() const;
    void cancel() { cancelled_ = true; }

private:
    void mark(const std::string& rubric, const marking::ClassJob& job, const Uploads& uploads);

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    State state_;
    std::atomic<bool> cancelled_ = false;
    std::jthread thread_;
};

}  // namespace grader::web
