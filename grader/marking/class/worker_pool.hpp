#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "grader/marking/class/task.hpp"

namespace grader::marking {

/// Does `work(0)` to `work(count - 1)` on several threads, for one thread that collects the
/// outcomes. Workers pause while too many wait, so memory does not grow with the class.
class WorkerPool {
public:
    WorkerPool(int workers, std::size_t count, std::function<TaskOutcome(std::size_t)> work);
    /// Waits for work that is under way.
    ~WorkerPool() { stop(); }

    /// What has finished since the last call, after letting outcomes gather for `patience`, or
    /// until the workers can do no more. When that is nothing, rethrows what a worker has thrown.
    std::vector<TaskOutcome> collect(std::chrono::milliseconds patience);
    /// Begins nothing more.
    void stop();
    /// Every worker has ended, and all their outcomes are collected.
    bool is_over();

private:
    void serve();
    bool has_room() const;

    std::function<TaskOutcome(std::size_t)> work_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t next_ = 0;
    std::size_t count_;
    std::size_t working_ = 0;
    std::vector<TaskOutcome> waiting_;
    std::size_t waiting_bytes_ = 0;
    std::exception_ptr failure_;
    std::vector<std::jthread> threads_;  ///< Last, so that they are joined first.
};

}  // namespace grader::marking
