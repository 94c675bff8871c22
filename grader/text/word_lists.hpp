#pragma once

#include <string>
#include <string_view>

#include "grader/base/text.hpp"

/// The English that the grader knows. Each file in `text/assets/` holds named lists, written
/// `name: word, two words, ...`. A list may go on over more lines, and `#` starts a comment line.
namespace grader::text {

/// Throws std::out_of_range if no file has such a list.
const Strings& word_list(std::string_view name);

bool is_listed(std::string_view word, std::string_view list);

/// An RE2 pattern with each `{name}` replaced by a group that matches any entry of that list.
std::string with_word_lists(std::string_view pattern);

}  // namespace grader::text
