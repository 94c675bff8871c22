#include "grader/check/behaviour/transcript.hpp"

#include <fmt/core.h>

#include "grader/base/unicode.hpp"
#include "grader/check/wording.hpp"
#include "grader/match/tokens.hpp"
#include "grader/terminal/conversation.hpp"

namespace grader::check {
namespace {

/// Nobody can count the dashes in a printed rule, so four or more are one.
match::Tokens reduce_rules(std::string_view text) {
    match::Tokens tokens;
    std::size_t run = 0;
    for (match::Token& token : match::reduce(text)) {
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

/// Follows a transcript. What the program prints must come next in it; when the program then
/// waits, the rest of that line, or else the next line, is what was typed.
class TranscriptReader {
public:
    explicit TranscriptReader(std::string_view text) : text_(text), tokens_(reduce_rules(text)) {}

    bool finished() const { return next_ == tokens_.size(); }
    std::string_view next_line() const { return line_at(text_, tokens_[next_].begin); }

    /// Moves past `output`. If that differs from the transcript, gives the line of it that does.
    /// A transcript may stop before the program does.
    std::optional<std::string> follow(const std::string& output) {
        printed_ = false;
        for (const match::Token& token : reduce_rules(output)) {
            if (finished()) {
                break;
            }
            if (token != tokens_[next_]) {
                return std::string(line_at(output, token.begin));
            }
            at_ = tokens_[next_++].end;
            printed_ = true;
        }
        on_prompt_line_ = printed_ && !output.ends_with('\n');
        return std::nullopt;
    }

    /// Nothing if what comes next cannot have been typed, so that a program cannot earn the mark
    /// by reading the words that it should print.
    std::optional<std::string> take_typed() {
        const std::size_t prompt_end = std::min(text_.find_first_not_of(".,;:!?\"'", at_), text_.size());
        std::size_t start = text_.find_first_not_of(" \t", printed_ ? prompt_end : at_);
        const bool next_line = start != std::string_view::npos && text_[start] == '\n';
        if (next_line) {
            start = text_.find_first_not_of(" \t\n", start);
        }
        const std::size_t end = std::min(text_.find('\n', start), text_.size());
        const std::string_view typed = trim(text_.substr(start, end - start));
        const bool is_last = tokens_.back().begin < end;
        const bool one_word = !contains(typed, " ");
        if (next_line && on_prompt_line_ && (is_last || !one_word)) {
            return "";  // "Press Enter to go on"
        }
        const bool after_prompt = printed_ && (next_line || prompt_end > at_ ||
                                               tokens_[next_ - 1].kind == match::Token::Kind::symbol);
        const bool only_numbers = typed.find_first_not_of("0123456789-., ") == std::string_view::npos;
        if (is_last || !(after_prompt || one_word || only_numbers)) {
            return std::nullopt;
        }
        for (at_ = end; tokens_[next_].begin < end;) {
            ++next_;
        }
        return std::string(typed);
    }

private:
    static std::string_view line_at(std::string_view text, std::size_t at) {
        const auto start = text.rfind('\n', at) + 1;
        return text.substr(start, text.find('\n', at) - start);
    }

    std::string_view text_;
    match::Tokens tokens_;
    std::size_t next_ = 0;
    std::size_t at_ = 0;
    bool printed_ = false;
    bool on_prompt_line_ = false;
};

class Transcript : public Check {
public:
    Transcript(std::string text, Setup setup) : text_(std::move(text)), setup_(std::move(setup)) {}

    Finding judge(Answer& answer) const override {
        if (auto obstacle = answer.obstacle()) {
            return *obstacle;
        }
        terminal::Conversation talk(answer.sandbox(), answer.run_of(answer.build().program, setup_));
        Finding finding = reproduce(answer, talk);
        finding.evidence.conversation = talk.record();
        return finding;
    }

private:
    Finding reproduce(const Answer& answer, terminal::Conversation& talk) const {
        for (TranscriptReader reader(text_);;) {
            if (auto mishap = answer.mishap(talk.turn(), setup_.limits)) {
                return *mishap;
            }
            if (const auto line = reader.follow(talk.text())) {
                return differs(talk, reader, "it printed " + in_quotes(*line), *line);
            }
            if (reader.finished()) {
                return Finding::yes();
            }
            if (!talk.turn().waits()) {
                return differs(talk, reader, "it ended", "");
            }
            const auto typed = reader.take_typed();
            if (!typed) {
                return differs(talk, reader, "it was still waiting for input", "");
            }
            talk.send({typed});
        }
    }

    static Finding differs(const terminal::Conversation& talk, const TranscriptReader& reader,
                           const std::string& instead, const std::string& seen) {
        return Finding::no({.message = fmt::format(
                                "{}, the example goes on with {}, but when your program ran {}.",
                                when_typed(talk.typed()), in_quotes(reader.next_line()), instead),
                            .expected = shorten(reader.next_line(), 300),
                            .seen = shorten(seen, 300)});
    }

    std::string text_;
    Setup setup_;
};

}  // namespace

CheckPointer read_transcript(yaml::Fields& fields, const Scope& scope) {
    const yaml::Value value = fields.required("transcript");
    std::string text = value.content();
    if (match::reduce(text).empty()) {
        value.fault("this transcript is empty; paste the conversation under `transcript: |`");
    }
    return transcript_check(std::move(text), scope.setup);
}

CheckPointer transcript_check(std::string text, const Setup& setup) {
    return std::make_shared<Transcript>(std::move(text), setup);
}

}  // namespace grader::check
