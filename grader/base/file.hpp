#pragma once

#include <string>
#include <vector>

namespace grader {

/// A file held in memory. `path` is relative, with `/` between its parts and no `..`.
struct File {
    std::string path;
    std::string content;

    bool operator==(const File&) const = default;
};

using Files = std::vector<File>;

}  // namespace grader
