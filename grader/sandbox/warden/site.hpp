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

    bool shares_user = false;  ///< With other sandboxes, for want of ids.

    /// It is the first process of new namespaces, so every other process, and /tmp, are its own.
    bool is_alone() const { return isolation == Isolation::bubblewrap; }
    /// The kernel's count of the user's processes is then a count of this sandbox's.
    bool owns_its_user() const { return is_alone() && !shares_user; }
    std::string work_folder() const { return scratch + "/work"; }
};

inline Site site;

}  // namespace grader::sandbox::warden
