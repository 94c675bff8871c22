#pragma once

#include "grader/check/answer.hpp"
#include "grader/text/tokens.hpp"

namespace grader::check {

/// Tells the wording that stands in a program's source from what it worked out as it ran.
class OwnWords {
public:
    OwnWords() = default;
    explicit OwnWords(const languages::Sources& sources);
    static const OwnWords& of(Answer& answer);

    /// Whether this token of a printed line is wording. A number is only if it stands in the source
    /// beside the same word, as in "Top 3", or if it is all that the line holds.
    bool has(const text::Tokens& line, std::size_t index) const;
    bool has_phrase(std::string_view text) const;

    /// Whether the lines hold a number, or if `words_count` a word, that is neither wording nor an
    /// echo of what was typed.
    bool works_out(const Strings& lines, std::string_view typed, bool words_count) const;

private:
    text::Tokens source_;
    std::set<std::string> texts_;
};

}  // namespace grader::check
