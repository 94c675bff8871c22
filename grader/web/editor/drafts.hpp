#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <memory>
#include <mutex>

#include "grader/base/disk.hpp"
#include "grader/base/text.hpp"

namespace grader::web {

class Draft;

/// The rubrics that are being edited: a folder with a folder for each. Threads may share it.
class Drafts {
public:
    explicit Drafts(fs::path folder);
    ~Drafts();

    /// The newest first.
    Strings names() const;
    fs::path folder_of(const std::string& name) const { return folder_ / name; }
    /// Makes an empty folder for one, and returns its name.
    std::string reserve();
    /// Throws NotFound.
    std::shared_ptr<Draft> open(const std::string& name);
    std::deque<std::shared_ptr<Draft>> opened();
    void erase(const std::string& name);

private:
    fs::path folder_;
    std::mutex mutex_;
    std::deque<std::shared_ptr<Draft>> open_;  ///< The one that was last asked for comes last.
    std::map<std::string, std::chrono::steady_clock::time_point> asked_at_;  ///< By name.
};

}  // namespace grader::web
