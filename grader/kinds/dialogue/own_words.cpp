#include "grader/kinds/dialogue/own_words.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/kinds/dialogue/pieces.hpp"

namespace grader::check {

OwnWords::OwnWords(const languages::Sources& sources) {
    const auto ending = [](const std::string& path) { return path.substr(path.rfind('.') + 1); };
    for (const File& file : sources.files) {
        if (ending(file.path) == ending(sources.main_file) && is_utf8(file.content)) {
            // Neither `\n` nor the `f` of `f'…'` is part of the word that follows.
            static const RE2 lead_in(R"(\\[nt]|\b[fFrR]{1,2}')");
            std::string text = file.content;
            RE2::GlobalReplace(&text, lead_in, " ");
            const text::Tokens tokens = text::reduce(text);
            source_.insert(source_.end(), tokens.begin(), tokens.end());
        }
    }
    for (const text::Token& token : source_) {
        texts_.insert(token.text);
    }
}

const OwnWords& OwnWords::of(Answer& answer) {
    return answer.shared<OwnWords>("", [&] { return OwnWords(answer.sources()); });
}

bool OwnWords::has(const text::Tokens& line, std::size_t index) const {
    using Kind = text::Token::Kind;
    const text::Token& token = line[index];
    if (token.kind == Kind::symbol) {
        return true;
    }
    if (!texts_.contains(token.text)) {
        return false;
    }
    return token.kind == Kind::word || line.size() == 1 ||
           (index > 0 && line[index - 1].kind == Kind::word &&
            text::holds(source_, {line[index - 1], token})) ||
           (index + 1 < line.size() && line[index + 1].kind == Kind::word &&
            text::holds(source_, {token, line[index + 1]}));
}

bool OwnWords::has_phrase(std::string_view text) const {
    return text::holds(source_, text::reduce(text));
}

bool OwnWords::works_out(const Strings& lines, std::string_view typed, bool words_count) const {
    const text::Tokens echoes = text::reduce(typed);
    for (const std::string& line : lines) {
        const text::Tokens tokens = text::reduce(line);
        for (std::size_t index = 0; index < tokens.size(); ++index) {
            const text::Token& token = tokens[index];
            if ((words_count || token.kind == text::Token::Kind::number) && !has(tokens, index) &&
                std::ranges::none_of(echoes, [&](const text::Token& echo) {
                    return same_word_or_number(echo, token);
                })) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace grader::check
