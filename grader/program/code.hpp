#pragma once

#include "grader/languages/language.hpp"

namespace grader::program {

/// A file's text without comments and docstrings, which could pass for code. Every line keeps its
/// number.
std::string without_comments(const languages::Language& language, const std::string& text);

/// How many lines of its files in that language hold a word or a number outside a comment.
long lines_of_code(const languages::Language& language, const languages::Sources& sources);

}  // namespace grader::program
