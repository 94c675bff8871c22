#pragma once

#include "grader/base/disk.hpp"
#include "grader/base/file.hpp"
#include "grader/rubric/rubric.hpp"

namespace grader::authoring {

constexpr const char* rubric_name = "rubric.yaml";

/// Reads a rubric that is not yet on disk. Throws InputError with its faults.
std::unique_ptr<const rubric::Rubric> load_draft(const Files& files);

/// Reads `text` as if it were the content of the rubric's `file`, which is left alone.
std::unique_ptr<const rubric::Rubric> load_instead(const fs::path& file, const std::string& text);

/// What one criterion finds of one of the author's programs.
check::Finding try_criterion(const rubric::Rubric& rubric, const rubric::Criterion& criterion,
                             const Submission& program);

/// Checks every path before it writes any. A file that is already in place is left alone; one
/// that differs, or a rubric, is an InputError.
void write_new_files(const fs::path& folder, Files files);

}  // namespace grader::authoring
