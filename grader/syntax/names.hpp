#pragma once

#include <string_view>

#include "grader/base/text.hpp"

namespace grader::syntax {

/// "wrongMove_2" gives "wrong", "move" and "2". It serves for a line of text too.
Strings words_of_name(std::string_view name);

/// Whether a student plainly means `wanted`: letter case, underscores, a leading `is`, `has` or
/// `check`, and a typo in a longer name make no difference. Another word is never a typo.
bool same_name(std::string_view written, std::string_view wanted);

/// Whether two words in lower case are alike in spelling, but each has a meaning of its own.
bool are_other_words(std::string_view one, std::string_view other);

/// Whether one name is the other with a plural ending.
bool is_plural_of(std::string_view plural, std::string_view singular);

}  // namespace grader::syntax
