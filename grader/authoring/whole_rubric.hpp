#pragma once

#include "grader/base/disk.hpp"
#include "grader/base/file.hpp"

namespace grader::authoring {

/// A folder that works anywhere: `rubric.yaml` first, with its comments, and all that it names.
/// What lay outside its folder moves into `outside/`. Throws InputError.
Files whole_rubric(const fs::path& file);

}  // namespace grader::authoring
