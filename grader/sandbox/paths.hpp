#pragma once

#include "grader/base/disk.hpp"
#include "grader/base/text.hpp"
#include "grader/sandbox/sandbox.hpp"

namespace grader::sandbox {

/// What compilers and runtimes need, and nothing of the machine's users or settings.
const Strings& system_paths();

bool lies_within(const fs::path& path, const fs::path& folder);

/// The real paths, sorted, of what must not be seen although it may lie in a visible folder.
std::vector<fs::path> hidden_paths(const View& view);

/// Real paths that together hold all that is visible and nothing that is hidden.
Strings readable_paths(const View& view);

}  // namespace grader::sandbox
