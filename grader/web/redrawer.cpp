#include "grader/web/redrawer.hpp"

#include <utility>

#include "grader/report/data/results.hpp"

namespace grader::web {
namespace {

/// Lets a run of quick decisions share one drawing.
constexpr std::chrono::milliseconds pause_before_drawing{1500};

}  // namespace

Redrawer::Redrawer(fs::path folder)
    : folder_(std::move(folder)), thread_([this](const std::stop_token& stop) { serve(stop); }) {}

void Redrawer::request() {
    const std::scoped_lock lock(mutex_);
    wanted_ = true;
    wake_.notify_one();
}

std::string Redrawer::failure() const {
    const std::scoped_lock lock(mutex_);
    return failure_;
}

void Redrawer::serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [&] { return wanted_; })) {
        while (std::exchange(wanted_, false)) {
            wake_.wait_for(lock, stop, pause_before_drawing, [&] { return wanted_; });
        }
        lock.unlock();
        std::string failure;
        try {
            report::redraw(store::Record(folder_));
        } catch (const std::exception& error) {
            failure = error.what();
        }
        lock.lock();
        failure_ = failure;
    }
}

}  // namespace grader::web
