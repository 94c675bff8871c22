#pragma once

#include <optional>
#include <string>

#include "grader/text/tokens.hpp"

namespace grader::check {

/// Follows a transcript. What the program prints must come next in it; when the program then
/// waits, the rest of that line, or else the next line, is what was typed.
class TranscriptReader {
public:
    explicit TranscriptReader(std::string text);

    bool finished() const { return next_ == tokens_.size(); }
    std::string_view next_line() const;

    /// Moves past `output`. If that differs from the transcript, gives the line of it that does.
    /// A transcript may stop before the program does.
    std::optional<std::string> follow(const std::string& output);

    /// Nothing if what comes next cannot have been typed, so that a program cannot earn the mark
    /// by reading the words that it should print.
    std::optional<std::string> take_typed();

    /// If this question is among those that come next, one to a line, moves its line up to follow
    /// `said`, and moves past both.
    bool follow_out_of_order(const std::string& said, const std::string& question);

private:
    std::string text_;
    text::Tokens tokens_;
    std::size_t next_ = 0;  ///< The first token that has been neither printed nor typed.
    std::size_t at_ = 0;    ///< The byte after the last that has.
    bool printed_ = false;  ///< In the latest turn.
    bool on_prompt_line_ = false;
};

}  // namespace grader::check
