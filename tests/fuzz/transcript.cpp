#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"
#include "grader/kinds/dialogue/transcript_reader.hpp"
#include "grader/text/escapes.hpp"
#include "tests/fuzz/target.hpp"

/// A transcript, and then each turn of a program.
void grader::fuzz::try_input(std::string_view input) {
    const std::string text = valid_utf8(take_part(input));
    check::TranscriptReader reader(text);
    while (!reader.finished() && !input.empty()) {
        const bool differs = reader.follow(text::plain_text(take_part(input))).has_value();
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
