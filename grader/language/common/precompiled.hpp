#pragma once

#include <functional>
#include <string>

#include "grader/base/disk.hpp"

namespace grader::language {

/// The part of the cache that sandboxes see. It holds only what we made from our own sources, to
/// start compilers and runtimes faster; each tool must work the same when its file is absent.
/// The folder is made if it can be.
fs::path precompiled_folder();

/// Fills the file, unless it exists or this process has tried before. Other threads do not wait.
/// `make` returns nothing if it fails.
void precompile_once(const fs::path& file, const std::function<std::string()>& make);

}  // namespace grader::language
