#pragma once

#include <optional>

#include "grader/kinds/game/rules/rules.hpp"

namespace grader::check::game {

/// What a program that waits is asking for, going by the last thing that it printed.
enum class Prompt { choice, name, enter, yes_or_no, play_again, unspoken };

Prompt prompt_of(const std::string& text, const Rules& rules);

/// What to type for each choice, if the text is a menu that says: "1) Tea", "[t] tea", "tea (1)".
std::map<std::string, std::string> menu_keys(const std::string& text, const Rules& rules,
                                             const text::Vocabulary& vocabulary);

/// The last line that holds anything.
std::string last_line_of(const std::string& text);

}  // namespace grader::check::game
