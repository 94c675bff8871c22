#pragma once

#include "grader/base/file.hpp"

namespace grader::languages {

/// Whether a program, given as its sources and its compiled assembly, names only such parts of the
/// library as keep nothing of one run for the next: no threads, reflection, open files, processes
/// or settings. Its runs may then share a process.
bool assembly_leaves_nothing(const Files& sources, std::string_view assembly);

}  // namespace grader::languages
