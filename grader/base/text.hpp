#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

using Strings = std::vector<std::string>;

std::string_view trim(std::string_view text);

/// Lowers ASCII letters only, whatever the locale.
std::string lower(std::string_view text);

bool contains(std::string_view text, std::string_view part);

/// Every piece between separators, empty ones too.
Strings split(std::string_view text, char separator);

/// The lines without their ends. A final line end does not start another line.
Strings lines_of(std::string_view text);

std::string join(const Strings& parts, std::string_view separator);

/// "a, b and c", with `last` for "and".
std::string in_words(const Strings& parts, std::string_view last = "and");

std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// The whole text as a finite decimal number, whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// "2", "2.5": at most six decimals, and no trailing zeros.
std::string format_number(double value);

/// "1 mark", "2 marks".
std::string counted(double count, std::string_view noun);

/// Insertions, deletions, changes and swaps of neighbours that turn one text into the other.
std::size_t edit_distance(std::string_view first, std::string_view second);

/// The choice that `word` is most likely a misspelling of, if any is near.
std::optional<std::string> nearest(std::string_view word, const Strings& choices);

}  // namespace grader
