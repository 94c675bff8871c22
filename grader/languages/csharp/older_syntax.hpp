#pragma once

#include "grader/base/file.hpp"

namespace grader::languages {

/// Rewrites what beginners use of C# 8 to 12 as the C# 7 that mcs knows, and points pauses, keys
/// and chance at GraderHabits. Lines stay in place.
Files in_older_csharp(Files files, bool skip_pauses);

/// The grammar cannot read an empty collection, `[]`, so this puts a placeholder in each.
std::string readable_by_grammar(std::string code);

}  // namespace grader::languages
