#pragma once

#include <optional>
#include <string>

#include "grader/base/file.hpp"

namespace grader::language {

/// What was remembered under this fingerprint, unless it has since been lost or damaged.
std::optional<Files> recall_build(const std::string& key);

/// Does nothing if the cache cannot be written. No sandbox sees it: it holds students' work.
void remember_build(const std::string& key, const Files& files);

}  // namespace grader::language
