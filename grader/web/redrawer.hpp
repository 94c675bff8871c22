#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "grader/base/disk.hpp"

namespace grader::web {

/// Keeps a results folder's reports up to date in the background, so that a key press never
/// waits for them. The destructor finishes a drawing that was requested.
class Redrawer {
public:
    explicit Redrawer(fs::path folder);

    void request();
    /// Why the last drawing failed; empty if it did not.
    std::string failure() const;

private:
    void serve(const std::stop_token& stop);

    fs::path folder_;
    mutable std::mutex mutex_;
    std::condition_variable_any wake_;
    bool wanted_ = false;
    std::string failure_;
    std::jthread thread_;
};

}  // namespace grader::web
