#pragma once

#include <string>
#include <string_view>

#include "grader/languages/language.hpp"
#include "grader/syntax/tree.hpp"

namespace re2 {
class RE2;
}

namespace grader::languages {

/// Replaces a node, and keeps every later line's number.
syntax::Edit replacing(const syntax::Node& node, std::string text);

syntax::Edit inserting(std::size_t place, std::string text);

/// Code of the C family without its comments and quoted text, which could pass for code.
std::string bare_code(std::string_view code);

/// The first group of each match.
Strings all_matches(std::string_view text, const re2::RE2& pattern);

/// The words in the first group of each match.
Strings words_matched(std::string_view text, const re2::RE2& pattern);

/// Whether the grammar, which is newer than our compilers, finds no fault in the file.
bool parses_cleanly(const syntax::Syntax& syntax, const Sources& sources, const std::string& path);

/// Where files are found by the types in them: the main file, then the files whose types it needs,
/// directly or not. Old versions and other programs, which would clash with these, are left out.
Files files_needed(const Sources& sources, const Language& language);

}  // namespace grader::languages
