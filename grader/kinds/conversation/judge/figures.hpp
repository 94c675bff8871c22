#pragma once

#include <vector>

#include "grader/base/text.hpp"

namespace grader::check::conversation {

/// A number as a program showed it.
struct Figure {
    double value = 0;  ///< "-£5" is -5, and "Ann-5" is 5.
    std::string text;  ///< As it was written, without its sign.
    int decimals = 0;
    std::size_t line = 0;
    std::size_t place = 0;  ///< In bytes, along its line.
    Strings beside;         ///< The words of its line that go with it, and not with another number.
    Strings above;          ///< Its column's heading, or the line above if its own has no word.
    bool is_money = false;
    bool is_small_change = false;  ///< "135p", "40 cents"
    bool is_share = false;         ///< "10%"
    bool is_limit = false;         ///< The 5 of "3/5" and of "3 out of 5".
    /// Another way to read the text, such as "three", or "72,100" as two numbers. It can show that
    /// an answer is right, and never that it is wrong.
    bool is_second_reading = false;
};

/// Every number, but for those that number a list. `commas_part` is for a data file, in which
/// "72,100" is first read as two numbers.
std::vector<Figure> read_figures(const Strings& lines, bool commas_part = false);

/// As in "Mistakes: 2".
bool counts_losses(const Figure& figure);

/// The folded words of a text, with "10%" as one of them.
Strings label_words(std::string_view text);

}  // namespace grader::check::conversation
