#include "grader/marking/class/worker_pool.hpp"

#include <algorithm>
#include <utility>

#include "grader/base/cores.hpp"

namespace grader::marking {
namespace {

constexpr std::size_t most_waiting = 256;
constexpr std::size_t most_waiting_bytes = std::size_t{16} << 20U;

std::size_t bytes_in(const TaskOutcome& outcome) {
    std::size_t bytes = 0;
    if (outcome.work && outcome.work->files) {
        for (const File& file : *outcome.work->files) {
            bytes += file.content.size();
        }
    }
    return bytes;
}

}  // namespace

WorkerPool::WorkerPool(int workers, std::size_t count, std::function<TaskOutcome(std::size_t)> work)
    : work_(std::move(work)), count_(count) {
    const std::lock_guard lock(mutex_);
    const std::size_t wanted = std::min(count, static_cast<std::size_t>(workers));
    // A worker and its program take turns, and waking another core for each turn is slow. With a
    // core to spare, the kernel is left to choose.
    const bool fills_cores = wanted >= static_cast<std::size_t>(usable_cores());
    while (working_ < wanted) {
        try {
            threads_.emplace_back([this, fills_cores, number = static_cast<int>(working_)] {
                if (fills_cores) {
                    keep_to_core(number);
                }
                serve();
            });
        } catch (const std::system_error&) {
            if (working_ == 0) {
                throw;
            }
            break;  // The machine allows no more threads; those that there are will do.
        }
        ++working_;
    }
}

bool WorkerPool::has_room() const {
    return waiting_.size() < most_waiting && waiting_bytes_ < most_waiting_bytes;
}

void WorkerPool::serve() {
    std::unique_lock lock(mutex_);
    while (next_ < count_) {
        if (!has_room()) {
            changed_.wait(lock);
            continue;
        }
        const std::size_t index = next_++;
        lock.unlock();
        try {
            TaskOutcome outcome = work_(index);
            lock.lock();
            waiting_bytes_ += bytes_in(outcome);
            waiting_.push_back(std::move(outcome));
        } catch (...) {
            if (!lock) {
                lock.lock();
            }
            failure_ = std::current_exception();
            next_ = count_;
        }
        if (!has_room()) {
            changed_.notify_all();
        }
    }
    --working_;
    changed_.notify_all();
}

std::vector<TaskOutcome> WorkerPool::collect(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, patience, [&] { return !has_room() || working_ == 0; });
    if (waiting_.empty() && failure_) {
        std::rethrow_exception(failure_);
    }
    waiting_bytes_ = 0;
    changed_.notify_all();
    return std::exchange(waiting_, {});
}

void WorkerPool::stop() {
    const std::lock_guard lock(mutex_);
    next_ = count_;
    changed_.notify_all();
}

bool WorkerPool::is_over() {
    const std::lock_guard lock(mutex_);
    return working_ == 0 && waiting_.empty() && !failure_;
}

}  // namespace grader::marking
