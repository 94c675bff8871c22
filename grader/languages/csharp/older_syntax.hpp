#pragma once

#include "grader/base/file.hpp"
#include "grader/syntax/tree.hpp"

namespace grader::languages {

/// Rewrites what beginners use of C# 8 to 12 as the C# 7 that mcs knows. Lines stay in place.
Files in_older_csharp(Files files);

/// The type that the place of `new()` or `[...]` gives it, where that is written nearby.
std::string target_type(const syntax::Node& value);

/// The grammar cannot read an empty collection, `[]`, so this puts a placeholder in each.
std::string readable_by_grammar(std::string code);

/// Takes those placeholders out again.
std::string as_written(const std::string& code);

}  // namespace grader::languages
