#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::text {

/// A word, a number with its sign and decimal point, or one symbol.
struct Token {
    enum class Kind { word, number, symbol };
    Kind kind = Kind::word;
    std::string text;  ///< Case-folded. Any dash is a hyphen, and a number has no binary noise.
    std::size_t begin = 0;  ///< Bytes into the text that was reduced.
    std::size_t end = 0;

    bool operator==(const Token& other) const { return text == other.text; }
};

using Tokens = std::vector<Token>;

/// What is left of plain text when case, spacing and punctuation are forgiven.
Tokens reduce(std::string_view text);

/// The same, with "1,200.50" as one number.
Tokens reduce_with_thousands(std::string_view line);

/// Whether `part` stands in `whole`, on whole words.
bool holds(const Tokens& whole, const Tokens& part);

/// Every number in the text, in order, with "1,000" as two; and then each such as one.
std::vector<double> numbers_in(std::string_view text);

bool near_enough(double value, double wanted, double tolerance);

/// The index of the first token that differs, if any does. With `is_near`, numbers are
/// compared by value.
std::optional<std::size_t> first_difference(
    const Tokens& first, const Tokens& second,
    const std::function<bool(double, double)>& is_near = {});

}  // namespace grader::text
