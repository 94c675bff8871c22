#include "grader/kinds/dialogue/refusal.hpp"

#include <algorithm>

#include "grader/text/tokens.hpp"

namespace grader::check::dialogue {
namespace {

/// Each line's words, so that "Added Ann with 5" and "Added Bo with -1" are one message.
Strings messages_in(const std::string& turn, const text::Tokens& typed) {
    Strings messages;
    for (std::string& line : lines_of(turn)) {
        if (const text::Prompt prompt = text::read_prompt(line); prompt.is_pause()) {
            line.erase(prompt.begin);
        }
        Strings words;
        for (const text::Token& token : text::reduce(line)) {
            if (token.kind == text::Token::Kind::word && !text::holds(typed, {token})) {
                words.push_back(token.text);
            }
        }
        if (!words.empty()) {
            messages.push_back(join(words, " "));
        }
    }
    return messages;
}

}  // namespace

Finding::Outcome judge_refusal(const program::User& user, const Strings& good,
                               const Strings& accepted) {
    using Outcome = Finding::Outcome;
    const Strings& turns = user.turns();
    const text::Tokens typed = text::reduce(join(user.typed(), " ") + " " + join(good, " "));
    Strings ordinary(turns.begin(), turns.end() - 1);
    ordinary.insert(ordinary.end(), accepted.begin(), accepted.end());
    const std::string question =
        turns.size() < 2 ? "" : text::last_line_of(turns[turns.size() - 2]);
    const bool asks_again =
        user.turn().waits() && !question.empty() && text::last_line_of(user.text()) == question;
    // A second bad line may rightly meet the same complaint as the first.
    Strings usual = messages_in(join(ordinary, "\n"), typed);
    const Strings always = messages_in(turns.front() + "\n" + join(accepted, "\n"), typed);
    std::erase_if(usual, [&](const std::string& words) {
        return text::sounds_like_refusal(words, false) && std::ranges::count(always, words) == 0 &&
               messages_in(question, typed) != Strings{words};
    });
    Strings said = messages_in(user.text(), typed);
    std::erase_if(said,
                  [&](const std::string& words) { return std::ranges::count(usual, words) > 0; });
    if (std::ranges::any_of(said, [&](const std::string& words) {
            return text::sounds_like_refusal(words, asks_again);
        })) {
        return Outcome::yes;
    }
    if (!accepted.empty()) {
        const bool insists = asks_again && std::ranges::none_of(accepted, [&](const auto& turn) {
                                 return text::last_line_of(turn) == question;
                             });
        return insists || !said.empty() ? Outcome::yes : Outcome::no;
    }
    // The opening menu comes round again whether or not the line was noticed.
    const bool may_insist = asks_again && question != text::last_line_of(turns.front());
    return may_insist || !said.empty() ? Outcome::cannot_tell : Outcome::no;
}

}  // namespace grader::check::dialogue
