#pragma once

#include <map>

#include "grader/base/disk.hpp"

namespace grader::rubric {

/// Their YAML files, by id.
std::map<std::string, fs::path> bundled_rubrics();

/// The YAML file that `name` means: itself, a folder's `rubric.yaml`, or a bundled rubric's.
/// Throws InputError, with a suggestion, if there is none.
fs::path locate(const std::string& name);

}  // namespace grader::rubric
