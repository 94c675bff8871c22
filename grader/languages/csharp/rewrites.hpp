#pragma once

#include "grader/base/file.hpp"
#include "grader/syntax/tree.hpp"

// The changes that a student's C# needs before it is compiled here.
namespace grader::languages {

/// Rewrites what beginners use of C# 8 to 12 as the C# 7 that mcs knows. Lines stay in place.
Files in_older_csharp(Files files);

/// The type that the place of `new()` or `[...]` gives it, where that is written nearby.
std::string target_type(const syntax::Node& value);

/// The grammar cannot read an empty collection, `[]`, so this puts a placeholder in each.
std::string readable_by_grammar(std::string code);

/// Takes those placeholders out again.
std::string as_written(const std::string& code);

/// Sends a program's keys, pauses, random numbers and Windows console calls to GraderHabits.cs.
/// Lines stay in place.
Files without_csharp_habits(Files files, bool skip_pauses);

/// Puts top-level statements in the `Main` of a class. Lines stay in place.
std::string with_main_method(const std::string& code);

/// mcs has no local functions, so each becomes a method, and the variables of `Main` that it uses
/// become fields. `#line` keeps the numbers of the lines that move.
std::string without_local_functions(const std::string& code);

/// mcs cannot start in an `async Main`, so a plain one is added to wait for it.
std::string without_async_main(const std::string& code);

}  // namespace grader::languages
