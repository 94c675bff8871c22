#include "grader/kinds/call/pattern.hpp"
#include "grader/text/escapes.hpp"
#include "grader/text/groups.hpp"
#include "grader/text/phrases.hpp"
#include "grader/text/tokens.hpp"
#include "tests/fuzz/target.hpp"

/// A rubric's phrase or pattern of arguments, and then a program's output.
void grader::fuzz::try_input(std::string_view input) {
    const std::string wanted = text::plain_text(take_part(input));
    const std::string output = text::plain_text(input);

    const text::Tokens tokens = text::reduce(output);
    for (const text::Token& token : tokens) {
        insist(token.begin < token.end && token.end <= output.size(), "a token lies in its text");
    }
    insist(!text::first_difference(tokens, tokens), "a text equals itself");
    text::holds(tokens, text::reduce(wanted));
    text::first_difference(tokens, text::reduce(wanted),
                           [](double first, double second) { return first <= second; });
    text::numbers_in(output);

    const Strings phrase = text::words_of(wanted);
    if (!phrase.empty()) {
        text::Vocabulary().holds(text::words_of(output), phrase, 2);
    }
    text::read_groups(lines_of(output), [&](const std::string& word) {
        return contains(wanted, word) ? std::optional(word) : std::nullopt;
    });
    insist(check::parse_arguments(wanted, {}).size() <= check::most_combinations,
           "a pattern stays within its limit");
}
