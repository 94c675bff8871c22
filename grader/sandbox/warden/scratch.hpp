#pragma once

#include "grader/sandbox/run.hpp"

/// The sandbox's writable folders.
namespace grader::sandbox::warden {

/// Empties them. False if a program left something that cannot be removed.
bool wipe_scratch();

void write_files(const Files& files);

/// Regular files only: a link is never followed.
Files collect_files(const std::vector<std::string>& patterns);

std::int64_t scratch_used();

}  // namespace grader::sandbox::warden
