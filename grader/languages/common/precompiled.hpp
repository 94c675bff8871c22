#pragma once

#include <functional>
#include <string>

#include "grader/base/disk.hpp"
#include "grader/base/text.hpp"
#include "grader/sandbox/sandbox.hpp"

namespace grader::languages {

/// The part of the cache that sandboxes see. It holds only what we made from our own sources, to
/// start compilers and runtimes faster; each tool must work the same when its file is absent.
/// The folder is made if it can be.
fs::path precompiled_folder();

/// The paths, and that folder if it exists.
Strings with_precompiled(Strings paths);

/// The one file that a run collects; empty if the run fails.
std::string only_product(sandbox::Sandbox& sandbox, const sandbox::Run& run);

/// Whether the file is there, and whole: one that was cut short makes a JVM crash.
bool is_precompiled(const fs::path& file);

/// Fills the file, unless it is whole or this process has tried before. Other threads do not wait.
/// `make` returns nothing if it fails.
void precompile_once(const fs::path& file, const std::function<std::string()>& make);

}  // namespace grader::languages
