#include "grader/kinds/dialogue/transcript_reader.hpp"

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/check/wording.hpp"

namespace grader::check {
namespace {

/// Nobody can count the dashes in a printed rule, so four or more are one.
text::Tokens reduce_rules(std::string_view text) {
    text::Tokens tokens;
    std::size_t run = 0;
    for (text::Token& token : text::reduce(text)) {
        const bool continues = !tokens.empty() && tokens.back() == token &&
                               tokens.back().end == token.begin && token.text.size() == 1 &&
                               contains("-=_~", token.text);
        run = continues ? run + 1 : 1;
        if (run > 4) {
            tokens.back().end = token.end;
        } else {
            tokens.push_back(std::move(token));
        }
    }
    return tokens;
}

}  // namespace

TranscriptReader::TranscriptReader(std::string text)
    : text_(std::move(text)), tokens_(reduce_rules(text_)) {}

std::string_view TranscriptReader::next_line() const {
    return line_around(text_, tokens_[next_].begin);
}

std::optional<std::string> TranscriptReader::follow(const std::string& output) {
    printed_ = false;
    for (const text::Token& token : reduce_rules(output)) {
        if (finished()) {
            break;
        }
        if (token != tokens_[next_]) {
            return std::string(line_around(output, token.begin));
        }
        at_ = tokens_[next_++].end;
        printed_ = true;
    }
    on_prompt_line_ = printed_ && !output.ends_with('\n');
    return std::nullopt;
}

bool TranscriptReader::follow_out_of_order(const std::string& said, const std::string& question) {
    static const RE2 asked_and_answered(R"(\pL.*[:?>]\s*\S)");
    TranscriptReader rest = *this;
    if (rest.follow(said) || rest.finished()) {
        return false;
    }
    Strings lines = lines_of(std::string_view(text_).substr(rest.tokens_[rest.next_].begin));
    // The last line is never typed.
    for (auto line = lines.begin();
         line + 1 != lines.end() && partial_match(*line, asked_and_answered); ++line) {
        TranscriptReader alone(*line);
        if (line != lines.begin() && !alone.follow(question) && !alone.finished()) {
            std::rotate(lines.begin(), line, line + 1);
            *this = TranscriptReader(join(lines, "\n"));
            return !follow(question);
        }
    }
    return false;
}

std::optional<std::string> TranscriptReader::take_typed() {
    const std::size_t prompt_end =
        std::min(text_.find_first_not_of(".,;:!?\"'", at_), text_.size());
    std::size_t start = text_.find_first_not_of(" \t", printed_ ? prompt_end : at_);
    const bool next_line = start != std::string_view::npos && text_[start] == '\n';
    if (next_line) {
        start = text_.find_first_not_of(" \t\n", start);
    }
    const std::size_t end = std::min(text_.find('\n', start), text_.size());
    const std::string_view typed =
        trim(std::string_view(text_).substr(std::min(start, end), end - std::min(start, end)));
    const bool is_last = tokens_.back().begin < end;
    const bool one_word = !contains(typed, " ");
    if (next_line && on_prompt_line_ && (is_last || !one_word)) {
        return "";  // "Press Enter to go on"
    }
    const bool after_prompt = printed_ && (next_line || prompt_end > at_ ||
                                           tokens_[next_ - 1].kind == text::Token::Kind::symbol);
    const bool only_numbers = typed.find_first_not_of("0123456789-., ") == std::string_view::npos;
    if (is_last || !(after_prompt || one_word || only_numbers)) {
        return std::nullopt;
    }
    for (at_ = end; tokens_[next_].begin < end;) {
        ++next_;
    }
    return std::string(typed);
}

}  // namespace grader::check
