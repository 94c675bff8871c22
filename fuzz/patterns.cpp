#include "fuzz/target.hpp"
#include "grader/check/call/pattern.hpp"
#include "grader/match/escapes.hpp"
#include "grader/match/groups.hpp"
#include "grader/match/phrases.hpp"
#include "grader/match/tokens.hpp"

/// A rubric's phrase or pattern of arguments, and then a program's output.
void grader::fuzz::try_input(std::string_view input) {
    const std::string wanted = match::plain_text(take_part(input));
    const std::string output = match::plain_text(input);

    const match::Tokens tokens = match::reduce(output);
    for (const match::Token& token : tokens) {
        insist(token.begin < token.end && token.end <= output.size(), "a token lies in its text");
    }
    insist(!match::first_difference(tokens, tokens), "a text equals itself");
    match::holds(tokens, match::reduce(wanted));
    match::first_difference(tokens, match::reduce(wanted),
                            [](double first, double second) { return first <= second; });
    match::numbers_in(output);

    const Strings phrase = match::words_of(wanted);
    if (!phrase.empty()) {
        match::Vocabulary().holds(match::words_of(output), phrase, 2);
    }
    match::read_groups(lines_of(output), [&](const std::string& word) {
        return contains(wanted, word) ? std::optional(word) : std::nullopt;
    });
    insist(check::parse_arguments(wanted, {}).size() <= check::most_combinations,
           "a pattern stays within its limit");
}
