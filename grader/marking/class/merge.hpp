#pragma once

#include <vector>

#include "grader/base/disk.hpp"
#include "grader/base/text.hpp"

namespace grader::marking {

/// Joins results folders into `output`, whose own students and decisions stay. Returns what keeps
/// the result from being a whole class: shares that are absent or unfinished. Throws InputError,
/// before it writes, for folders that do not belong together.
Strings merge_results(const std::vector<fs::path>& folders, const fs::path& output);

}  // namespace grader::marking
