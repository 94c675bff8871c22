#include "grader/text/tokens.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cmath>

#include "grader/base/pattern.hpp"
#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"

namespace grader::text {
namespace {

enum class Sort { space, punctuation, apostrophe, letter, digit, minus, symbol };

struct Character {
    Sort sort = Sort::space;
    std::size_t size = 1;
};

Sort sort_of(UChar32 code) {
    if (code >= '0' && code <= '9') {
        return Sort::digit;
    }
    if (code == '\'' || code == U'’') {
        return Sort::apostrophe;
    }
    if (code == U'−' || u_charType(code) == U_DASH_PUNCTUATION) {
        return Sort::minus;
    }
    if (std::u32string_view(U".,;:!?\"`‘“”„«»…¡¿").find(static_cast<char32_t>(code)) !=
        std::u32string_view::npos) {
        return Sort::punctuation;
    }
    const auto category = U_GET_GC_MASK(code);
    if ((category & (U_GC_L_MASK | U_GC_M_MASK)) != 0) {
        return Sort::letter;
    }
    return (category & U_GC_Z_MASK) != 0 || code < ' ' || code == 0xFEFF ? Sort::space
                                                                         : Sort::symbol;
}

/// 3.3000000000000003 is how a sum in binary prints 3.3.
std::string without_binary_noise(std::string number) {
    static const RE2 noisy(R"(-?\d+\.\d*(0{7}|9{7})\d{1,3})");
    constexpr std::size_t shortest_noisy = 16;
    if (number.size() < shortest_noisy || !full_match(number, noisy)) {
        return number;
    }
    const double value = parse_number(number).value_or(0);
    const double rounded = parse_number(fmt::format("{:.13g}", value)).value_or(value);
    const std::string text = fmt::format("{}", rounded);
    return contains(text, "e") ? number : text + (contains(text, ".") ? "" : ".0");
}

class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text) {}

    Tokens all() {
        while (at_ < text_.size()) {
            const Character here = character(at_);
            if (starts_number()) {
                take(Token::Kind::number, end_of_number());
            } else if (here.sort == Sort::letter) {
                take(Token::Kind::word, end_of_word());
            } else if (here.sort == Sort::symbol || here.sort == Sort::minus) {
                take(Token::Kind::symbol, at_ + here.size);
            } else {
                at_ += here.size;
            }
        }
        return std::move(tokens_);
    }

private:
    Character character(std::size_t at) const {
        UChar32 code = ' ';
        std::size_t end = at + 1;
        if (at < text_.size()) {
            end = at;
            U8_NEXT(text_, end, text_.size(), code);
        }
        return {code < 0 ? Sort::symbol : sort_of(code), end - at};
    }
    bool is(std::size_t at, std::string_view choices) const {
        return at < text_.size() && choices.find(text_[at]) != std::string_view::npos;
    }
    bool is_digit(std::size_t at) const { return is(at, "0123456789"); }
    bool is_fraction(std::size_t at) const { return is(at, ".") && is_digit(at + 1); }

    bool starts_number() const {
        const Token* touching =
            !tokens_.empty() && tokens_.back().end == at_ ? &tokens_.back() : nullptr;
        const Character here = character(at_);
        if (here.sort == Sort::minus) {
            // In "5-3" and "-----3" it is no sign. In "is-3" it may be, so it counts as one.
            const bool joins =
                touching != nullptr && (touching->kind == Token::Kind::number ||
                                        touching->text == "-" || touching->text == ")");
            return !joins && (is_digit(at_ + here.size) || is_fraction(at_ + here.size));
        }
        const bool ends_sentence = (touching != nullptr && touching->kind != Token::Kind::symbol) ||
                                   (at_ > 0 && is(at_ - 1, "."));
        return is_digit(at_) || (is_fraction(at_) && !ends_sentence);
    }

    std::size_t past_digits(std::size_t at) const {
        while (is_digit(at)) {
            ++at;
        }
        return at;
    }

    std::size_t end_of_number() const {
        const Character first = character(at_);
        std::size_t end = past_digits(first.sort == Sort::minus ? at_ + first.size : at_);
        end = is_fraction(end) ? past_digits(end + 1) : end;
        const std::size_t exponent = end + (is(end + 1, "+-") ? 2 : 1);
        return is(end, "eE") && is_digit(exponent) ? past_digits(exponent) : end;
    }

    std::size_t end_of_word() const {
        for (std::size_t end = at_;;) {
            const Character next = character(end);
            const bool inner_apostrophe =
                next.sort == Sort::apostrophe && character(end + next.size).sort == Sort::letter;
            if (next.sort != Sort::letter && !inner_apostrophe) {
                return end;
            }
            end += next.size;
        }
    }

    void take(Token::Kind kind, std::size_t end) {
        const Character first = character(at_);
        std::string text = fold_case(text_.substr(at_, end - at_));
        if (first.sort == Sort::minus) {
            text.replace(0, first.size, "-");
        }
        text = kind == Token::Kind::number
                   ? without_binary_noise(std::move(text))
                   : replace_all(replace_all(std::move(text), "'", ""), "’", "");
        if (!text.empty()) {
            tokens_.push_back({kind, std::move(text), at_, end});
        }
        at_ = end;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    Tokens tokens_;
};

}  // namespace

Tokens reduce(std::string_view text) {
    return Scanner(text).all();
}

bool holds(const Tokens& whole, const Tokens& part) {
    return std::search(whole.begin(), whole.end(), part.begin(), part.end()) != whole.end();
}

Tokens reduce_with_thousands(std::string_view line) {
    static const RE2 grouped(R"((-?[1-9]\d{0,2}(?:,\d{3}){1,6}(?:\.\d+)?)(?:\D|$))");
    Tokens tokens;
    for (Token& token : reduce(line)) {
        if (!tokens.empty() && token.begin < tokens.back().end) {
            continue;
        }
        re2::StringPiece rest(&line[token.begin], line.size() - token.begin);
        if (std::string whole; RE2::Consume(&rest, grouped, &whole)) {
            token.end = token.begin + whole.size();
            token.text = replace_all(whole, ",", "");
        }
        tokens.push_back(std::move(token));
    }
    return tokens;
}

std::vector<double> numbers_in(std::string_view text) {
    Tokens tokens = reduce(text);
    std::ranges::copy_if(reduce_with_thousands(text), std::back_inserter(tokens), [&](auto& one) {
        return contains(text.substr(one.begin, one.end - one.begin), ",");
    });
    std::vector<double> numbers;
    for (const Token& token : tokens) {
        if (const auto value = parse_number(token.text);
            value && token.kind == Token::Kind::number) {
            numbers.push_back(*value);
        }
    }
    return numbers;
}

bool near_enough(double value, double wanted, double tolerance) {
    // 3.15 is within 0.01 of 3.14, although in binary the difference is a little more.
    const double rounding = tolerance > 0 ? 1e-15 * (std::abs(wanted) + tolerance) : 0;
    return std::abs(value - wanted) <= tolerance + rounding;
}

std::optional<std::size_t> first_difference(const Tokens& first, const Tokens& second,
                                            const std::function<bool(double, double)>& is_near) {
    const auto [in_first, in_second] =
        std::ranges::mismatch(first, second, [&](const Token& one, const Token& other) {
            if (one == other || !is_near) {
                return one == other;
            }
            const auto value = parse_number(one.text);
            const auto wanted = parse_number(other.text);
            return value && wanted && is_near(*value, *wanted);
        });
    if (in_first == first.end() && in_second == second.end()) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(in_first - first.begin());
}

}  // namespace grader::text
