#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>

namespace grader::web {

/// Works on the latest of a series of jobs, in a thread of its own. Threads may share it.
template <typename Result>
class Background {
public:
    /// Shows the result so far. Once it returns false, the job is no longer wanted.
    using Publish = std::function<bool(const Result&)>;
    using Job = std::function<void(const Publish&)>;

    /// Does nothing if this key's job was the last one wanted. A job must not throw.
    void want(const std::string& key, Result meanwhile, Job job) {
        const std::scoped_lock lock(mutex_);
        if (std::exchange(key_, key) != key) {
            result_ = std::move(meanwhile);
            job_ = std::move(job);
            ++jobs_;
            wake_.notify_one();
        }
    }

    /// Drops a job that has not ended. The next `want` starts it afresh.
    void rest() {
        const std::scoped_lock lock(mutex_);
        if (ended_ != jobs_) {
            key_.reset();
            job_ = nullptr;
            ++jobs_;
        }
    }

    Result latest() const {
        const std::scoped_lock lock(mutex_);
        return result_;
    }

private:
    void work(const std::stop_token& stop) {
        // Changes come in bursts, and only the last is worth the work.
        constexpr std::chrono::milliseconds pause(400);
        std::unique_lock lock(mutex_);
        while (wake_.wait(lock, stop, [&] { return job_ != nullptr; }) && !stop.stop_requested()) {
            const std::size_t own = jobs_;
            if (wake_.wait_for(lock, stop, pause, [&] { return jobs_ != own; }) ||
                stop.stop_requested()) {
                continue;
            }
            const Job job = std::exchange(job_, nullptr);
            lock.unlock();
            job([&](const Result& result) {
                const std::scoped_lock publishing(mutex_);
                if (jobs_ == own) {
                    result_ = result;
                }
                return jobs_ == own && !stop.stop_requested();
            });
            lock.lock();
            ended_ = own;
        }
    }

    mutable std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<std::string> key_;
    std::size_t jobs_ = 0;
    std::size_t ended_ = 0;
    Job job_;
    Result result_;
    std::jthread thread_{[this](const std::stop_token& stop) { work(stop); }};
};

}  // namespace grader::web
