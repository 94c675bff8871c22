#include "grader/kinds/dialogue/pieces.hpp"

#include <algorithm>
#include <cctype>

#include "grader/check/wording.hpp"

namespace grader::check {
namespace {

bool is_wanted_number(std::string_view line, const text::Token& token,
                      const ExpectedNumber& wanted) {
    const auto value = parse_number(token.text);
    if (token.kind != text::Token::Kind::number || !value) {
        return false;
    }
    // In "Asha-120" the dash may only join the two.
    const bool may_join = *value < 0 && token.begin > 0 &&
                          std::isalpha(static_cast<unsigned char>(line[token.begin - 1])) != 0;
    return wanted.allows(*value) || (may_join && wanted.allows(-*value));
}

}  // namespace

ExpectedNumber ExpectedNumber::read(const yaml::Value& value) {
    if (!value.is_map()) {
        return {value.number()};
    }
    yaml::Fields fields(value);
    return {fields.required("value").number(),
            Tolerance::read(fields.optional("within")).value_or(Tolerance{})};
}

ExpectedPieces::ExpectedPieces(const yaml::Value& value) {
    for (const yaml::Value& item : value.items()) {
        if (item.is_map()) {
            const ExpectedNumber number = ExpectedNumber::read(item);
            pieces_.emplace_back(number);
            descriptions_.push_back(number.described());
        } else if (value.is_list()) {
            add(item.text("?"), item);
        } else {
            for (const std::string& word : split(item.text(), ' ')) {
                if (!text::reduce(word).empty()) {
                    add(word, item);
                }
            }
        }
    }
    if (pieces_.empty()) {
        value.fault("`line` is empty; list its words and numbers, as in `line: [tea, 2.50]`");
    }
}

void ExpectedPieces::add(const std::string& text, const yaml::Value& where) {
    const text::Tokens tokens = reduce_with_thousands(text);
    if (tokens.empty()) {
        where.fault("nothing is left of this piece once punctuation is forgiven; remove it");
    }
    const auto number = tokens.size() == 1 ? parse_number(tokens.front().text) : std::nullopt;
    pieces_.push_back(number ? Piece(ExpectedNumber{*number}) : Piece(tokens));
    descriptions_.push_back(number ? tokens.front().text : in_quotes(text));
}

bool ExpectedPieces::found_among(std::string_view line, const text::Tokens& tokens) const {
    auto rest = tokens.begin();
    for (const Piece& piece : pieces_) {
        const auto* words = std::get_if<text::Tokens>(&piece);
        rest =
            words != nullptr
                ? std::search(rest, tokens.end(), words->begin(), words->end(), same_word_or_number)
                : std::find_if(rest, tokens.end(), [&](const text::Token& token) {
                      return is_wanted_number(line, token, std::get<ExpectedNumber>(piece));
                  });
        if (rest == tokens.end()) {
            return false;
        }
        rest += words != nullptr ? std::ssize(*words) : 1;
    }
    return true;
}

bool ExpectedPieces::found_in(const std::string& plain_text) const {
    return std::ranges::any_of(lines_of(plain_text), [&](const std::string& line) {
        return found_among(line, text::reduce(line)) ||
               (contains(line, ",") && found_among(line, reduce_with_thousands(line)));
    });
}

std::string ExpectedPieces::described() const {
    return join(descriptions_, ", then ");
}

bool same_word_or_number(const text::Token& first, const text::Token& second) {
    return first == second ||
           (first.kind == text::Token::Kind::number && parse_number(first.text) &&
            parse_number(first.text) == parse_number(second.text));
}

}  // namespace grader::check
