#pragma once

#include "grader/base/disk.hpp"
#include "grader/base/file.hpp"

namespace grader::authoring {

/// The files of a rubric with a mark for each pair NAME.in and NAME.out (or .ans) under `folder`.
/// Throws InputError if there are none, or if one lacks its partner.
Files rubric_from_cases(const std::string& id, const fs::path& folder);

}  // namespace grader::authoring
