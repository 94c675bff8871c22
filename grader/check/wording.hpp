#pragma once

#include "grader/base/text.hpp"

namespace grader::check {

/// Text for the middle of a message: in quotes, on one line, and short.
std::string in_quotes(std::string_view text);

/// The line that holds a byte, without its end.
std::string_view line_around(std::string_view text, std::size_t at);

/// "At the start" or "After you typed 2, 3".
std::string when_typed(const Strings& typed);

}  // namespace grader::check
