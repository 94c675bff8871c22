#include "fuzz/target.hpp"
#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/behaviour/transcript_reader.hpp"
#include "grader/match/escapes.hpp"

/// A transcript, and then each turn of a program.
void grader::fuzz::try_input(std::string_view input) {
    const std::string text = valid_utf8(take_part(input));
    check::TranscriptReader reader(text);
    while (!reader.finished() && !input.empty()) {
        const bool differs = reader.follow(match::plain_text(take_part(input))).has_value();
        if (reader.finished()) {
            return;
        }
        insist(contains(text, reader.next_line()), "the next line is the transcript's");
        const auto typed = differs ? std::nullopt : reader.take_typed();
        if (!typed) {
            return;
        }
        insist(!contains(*typed, "\n"), "one line is typed at a time");
    }
}
