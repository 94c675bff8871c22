#pragma once

#include <re2/re2.h>

#include <string>
#include <string_view>
#include <vector>

// Reading code that is too broken for a syntax tree.
namespace grader::mend {

class Repairs;
struct Traits;

/// Stands for each byte inside a string.
constexpr char filler = '\x01';

struct Masked {
    /// As long as the text, with comments blanked and strings filled, so that only code shows.
    std::string mask;
    std::vector<std::size_t> quotes;  ///< Where each string opens.
    int unclosed = 0;                 ///< Strings that their line's end cuts off.
};

Masked masked(std::string_view text, const Traits& traits);

/// Replaces each match of `pattern` in the code's mask. `\1` brings in the real text.
std::string rewritten(const std::string& code, const Traits& traits, const RE2& pattern,
                      std::string_view replacement);

/// Opening brackets less closing ones.
int balance(std::string_view mask, std::string_view openers, std::string_view closers);

std::string_view indent_of(std::string_view line);
bool is_word_byte(char byte);

/// A file as lines. Indexes count from 0.
class CodeLines {
public:
    struct Line {
        std::string indent;
        std::string code;  ///< Empty for a blank line, a comment, or the inside of a long string.
        std::string rest;  ///< Any comment after it.
        std::string mask;  ///< Of `code`.

        std::string with(const std::string& other_code) const { return indent + other_code + rest; }
    };

    CodeLines(std::string text, const Repairs& repairs);

    const Repairs& repairs() const { return repairs_; }
    const Traits& traits() const;
    const std::string& text() const { return text_; }
    const std::string& mask() const { return mask_; }
    int size() const { return static_cast<int>(lines_.size()); }
    /// An empty line for an index outside the file.
    const Line& operator[](int index) const;
    /// The nearest line with code above (-1) or below (1); outside the file if there is none.
    int neighbour(int index, int step) const;
    std::string text_with(int index, const std::string& line) const;

private:
    std::string text_;
    const Repairs& repairs_;
    std::string mask_;
    std::vector<Line> lines_;
};

}  // namespace grader::mend
