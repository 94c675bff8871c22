#pragma once

#include "grader/text/menus.hpp"

namespace grader::text {

/// The end of a screen, at which a program waits. Places are bytes into that screen.
struct Question {
    /// The last line that has words, unless it is only an entry of the menu.
    std::string line;
    std::size_t line_begin = 0;
    /// Its last sentence, if that asks for something. A line such as "Too low!" does not.
    std::string request;
    std::size_t request_begin = 0;
    bool is_spoken = false;  ///< The cursor stands after a prompt, or the line is a question.
    MenuEntries menu;
    std::size_t menu_begin = 0;
    Strings above;  ///< The few lines with words that come before all these, the nearest first.

    /// Whether the request does not say what it is for: "Try again:", ">".
    bool is_bare() const;
    /// The line, after the one above if that completes it: "Capital of Peru? Your answer:".
    std::string in_full() const;
};

Question read_question(const std::string& screen);

/// A text's words without its numbers and symbols, by which to know it when it comes again.
std::string wording_of(std::string_view text);

/// Whether it holds an entry of this word list, on whole words.
bool holds_one_of(std::string_view text, std::string_view list);

}  // namespace grader::text
