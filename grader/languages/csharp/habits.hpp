#pragma once

#include "grader/base/file.hpp"

namespace grader::languages {

/// Sends a program's keys, pauses, random numbers and Windows console calls to GraderHabits.cs.
/// Lines stay in place.
Files without_csharp_habits(Files files, bool skip_pauses);

}  // namespace grader::languages
