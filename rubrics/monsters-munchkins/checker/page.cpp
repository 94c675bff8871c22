#include "rubrics/monsters-munchkins/checker/page.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>

namespace paths {
namespace {

constexpr std::size_t kept_at_each_end = 40'000;

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_letter(char letter) {
    return std::isalpha(static_cast<unsigned char>(letter)) != 0;
}

bool continues_a_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

Token token_at(std::string_view text, std::size_t at) {
    // In "3-1" and "--2-->", the dash is no minus sign.
    const char before = at == 0 ? ' ' : text[at - 1];
    const bool negative = text[at] == '-' && at + 1 < text.size() && is_digit(text[at + 1]) &&
                          before != '-' && before != '<' && !is_digit(before) && !is_letter(before);
    Token token;
    bool (*goes_on)(char) = continues_a_character;
    if (negative || is_digit(text[at])) {
        token.kind = Token::Kind::number;
        goes_on = is_digit;
    } else if (is_letter(text[at])) {
        token.kind = Token::Kind::word;
        goes_on = is_letter;
    }
    std::size_t end = at + 1;
    while (end < text.size() && goes_on(text[end])) {
        ++end;
    }
    token.as_written = text.substr(at, end - at);
    for (const char letter : token.as_written) {
        token.text += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    token.number = token.is_number() ? std::stoi(token.text.substr(0, 7)) : 0;
    return token;
}

}  // namespace

Page read_page(std::string text) {
    if (text.size() > 2 * kept_at_each_end) {
        text.replace(kept_at_each_end, text.size() - 2 * kept_at_each_end, "\n\nleft out\n\n");
    }
    RE2::GlobalReplace(&text, R"(\x1b\[[0-9;?]*[A-Za-z]|\(s\)|\x{FE0F})", "");
    Page page(1);
    for (std::size_t at = 0; at < text.size();) {
        if (text[at] == '\n') {
            page.emplace_back();
        }
        if (std::isspace(static_cast<unsigned char>(text[at])) != 0) {
            ++at;
        } else {
            page.back().push_back(token_at(text, at));
            at += page.back().back().text.size();
        }
    }
    return page;
}

bool is_among(const std::string& word, std::string_view list) {
    for (auto at = list.find(word); !word.empty() && at != std::string_view::npos;
         at = list.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) {
            return true;
        }
    }
    return false;
}

std::set<std::string> words_on(const Page& page, std::size_t first, std::size_t end) {
    std::set<std::string> words;
    for (std::size_t index = first; index < std::min(end, page.size()); ++index) {
        if (page[index].empty()) {
            words.emplace();
        }
        for (const Token& token : page[index]) {
            if (token.is_word()) {
                words.insert(token.text);
            }
        }
    }
    return words;
}

bool any_among(const std::set<std::string>& words, std::string_view list) {
    return std::ranges::any_of(words,
                               [&](const std::string& word) { return is_among(word, list); });
}

}  // namespace paths
