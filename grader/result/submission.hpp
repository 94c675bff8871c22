#pragma once

#include <string>
#include <vector>

#include "grader/base/file.hpp"

namespace grader {

/// What one student handed in, unpacked and free of clutter.
struct Submission {
    std::string id;
    std::string name;
    /// Sorted by path. Text is UTF-8 with `\n` line ends; anything else is kept byte for byte.
    /// With no files, the student is `missing`.
    Files files;
    std::vector<std::string> notes;  ///< What was renamed, unpacked or left out, and why.
    std::string main_file;           ///< The teacher's choice; empty to let the grader find it.
};

}  // namespace grader
