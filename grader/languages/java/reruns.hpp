#pragma once

#include "grader/base/file.hpp"

namespace grader::languages {

/// Whether these compiled classes name only such parts of Java's library as keep nothing of one
/// run for the next: no threads, reflection, files, processes or settings. Their runs may then
/// share a JVM.
bool leave_nothing(const Files& classes);

}  // namespace grader::languages
