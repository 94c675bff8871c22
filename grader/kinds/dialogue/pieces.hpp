#pragma once

#include <variant>

#include "grader/check/tolerance.hpp"
#include "grader/text/tokens.hpp"

namespace grader::check {

/// `N`, or `{value: N, within: D}`.
struct ExpectedNumber {
    double value = 0;
    Tolerance within;

    static ExpectedNumber read(const yaml::Value& value);
    bool allows(double seen) const { return within.allows(seen, value); }
    std::string described() const { return within.described(value); }
};

/// `line:` words and numbers that stand in order on one line, whatever lies between them.
class ExpectedPieces {
public:
    explicit ExpectedPieces(const yaml::Value& value);

    bool found_in(const std::string& plain_text) const;
    /// `"Asha", then 120`
    std::string described() const;

private:
    using Piece = std::variant<ExpectedNumber, text::Tokens>;

    void add(const std::string& text, const yaml::Value& where);
    bool found_among(std::string_view line, const text::Tokens& tokens) const;

    std::vector<Piece> pieces_;
    Strings descriptions_;
};

using text::reduce_with_thousands;

/// "5" is the same as "5.0".
bool same_word_or_number(const text::Token& first, const text::Token& second);

}  // namespace grader::check
