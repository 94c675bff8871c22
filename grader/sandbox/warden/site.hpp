#pragma once

#include <string>
#include <vector>

#include "grader/sandbox/isolation.hpp"

namespace grader::sandbox::warden {

/// Where the warden finds itself. It is settled before the first run.
struct Site {
    Isolation isolation = Isolation::none;
    std::vector<std::string> readable;  ///< Under Landlock.
    std::string scratch;                ///< The one writable folder, and the programs' home.

    /// It is the first process of new namespaces, so every other process, and /tmp, are its own.
    bool is_alone() const { return isolation == Isolation::bubblewrap; }
    std::string work_folder() const { return scratch + "/work"; }
};

inline Site site;

}  // namespace grader::sandbox::warden
