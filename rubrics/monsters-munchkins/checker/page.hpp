#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace paths {

struct Token {
    enum class Kind { word, number, sign };
    Kind kind = Kind::sign;
    std::string text;  ///< A word is in lower case.
    std::string as_written;
    int number = 0;

    bool is_word() const { return kind == Kind::word; }
    bool is_number() const { return kind == Kind::number; }
};

using Line = std::vector<Token>;
/// Printed text, without spaces and colour codes.
using Page = std::vector<Line>;

/// Of a very long text, only the start and the end are kept.
Page read_page(std::string text);

/// Whether a word is in a list that has a space between words.
bool is_among(const std::string& word, std::string_view list);

/// The words on the lines from `first` up to `end`. A blank line counts as the word "".
std::set<std::string> words_on(const Page& page, std::size_t first, std::size_t end);

bool any_among(const std::set<std::string>& words, std::string_view list);

}  // namespace paths
