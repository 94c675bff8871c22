#pragma once

#include "grader/rubric/rubric.hpp"

namespace grader::rubric {

/// Reads a rubric's file. Throws InputError with all its faults, a line each.
std::unique_ptr<const Rubric> load(const fs::path& file);

}  // namespace grader::rubric
