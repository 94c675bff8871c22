#pragma once

#include <string_view>

#include "grader/base/text.hpp"
#include "grader/syntax/outline.hpp"

namespace grader::syntax {

/// A comment's lines that hold anything, without comment markers, rules and documentation tags.
Strings comment_lines(std::string_view comment);

/// What one of those lines is, going by its words alone.
Comment::Kind kind_of_line(const std::string& line, const SyntaxTable& table);

/// Whether a line speaks of what code does, as a title or a person's name does not.
bool speaks_of_code(const std::string& line);

}  // namespace grader::syntax
