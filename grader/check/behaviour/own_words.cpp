#include "grader/check/behaviour/own_words.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/check/behaviour/pieces.hpp"

namespace grader::check {

OwnWords::OwnWords(const language::Sources& sources) {
    const auto ending = [](const std::string& path) { return path.substr(path.rfind('.') + 1); };
    for (const File& file : sources.files) {
        if (ending(file.path) == ending(sources.main_file) && is_utf8(file.content)) {
            // Neither `\n` nor the `f` of `f'…'` is part of the word that follows.
            static const RE2 lead_in(R"(\\[nt]|\b[fFrR]{1,2}')");
            std::string text = file.content;
            RE2::GlobalReplace(&text, lead_in, " ");
            const match::Tokens tokens = match::reduce(text);
            source_.insert(source_.end(), tokens.begin(), tokens.end());
        }
    }
    for (const match::Token& token : source_) {
        texts_.insert(token.text);
    }
}

const OwnWords& OwnWords::of(Answer& answer) {
    return answer.shared<OwnWords>("", [&] { return OwnWords(answer.sources()); });
}

bool OwnWords::has(const match::Tokens& line, std::size_t index) const {
    using Kind = match::Token::Kind;
    const match::Token& token = line[index];
    if (token.kind == Kind::symbol) {
        return true;
    }
    if (!texts_.contains(token.text)) {
        return false;
    }
    return token.kind == Kind::word || line.size() == 1 ||
           (index > 0 && line[index - 1].kind == Kind::word &&
            match::holds(source_, {line[index - 1], token})) ||
           (index + 1 < line.size() && line[index + 1].kind == Kind::word &&
            match::holds(source_, {token, line[index + 1]}));
}

bool OwnWords::has_phrase(std::string_view text) const {
    return match::holds(source_, match::reduce(text));
}

bool OwnWords::works_out(const Strings& lines, std::string_view typed, bool words_count) const {
    const match::Tokens echoes = match::reduce(typed);
    for (const std::string& line : lines) {
        const match::Tokens tokens = match::reduce(line);
        for (std::size_t index = 0; index < tokens.size(); ++index) {
            const match::Token& token = tokens[index];
            if ((words_count || token.kind == match::Token::Kind::number) && !has(tokens, index) &&
                std::ranges::none_of(echoes, [&](const match::Token& echo) {
                    return same_word_or_number(echo, token);
                })) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace grader::check
