#include "grader/kinds/conversation/reaction.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/text/prompts.hpp"
#include "grader/text/tokens.hpp"

namespace grader::check::conversation {

Strings Reaction::messages_unlike(const std::vector<Reaction>& others) const {
    Strings own;
    std::ranges::copy_if(messages, std::back_inserter(own), [&](const std::string& message) {
        return std::ranges::none_of(others,
                                    [&](auto& one) { return one.messages.contains(message); });
    });
    return own;
}

Reaction reaction_to(const Played& played, const std::string& input, std::size_t step,
                     std::size_t earlier) {
    const std::vector<Exchange>& all = played.exchanges;
    const auto is_its = [&](const Exchange& one) { return one.input == input && one.step == step; };
    auto at = std::ranges::find_if(all, is_its);
    for (; at != all.end() && earlier > 0; --earlier) {
        at = std::find_if(at + 1, all.end(), is_its);
    }
    if (at == all.end()) {
        return {};
    }
    const auto again = std::find_if(at + 1, all.end(), is_its);
    const bool waits = played.could_go_on
                           ? all.back().input == input
                           : played.ending == Played::Ending::asking && played.asking_for == input;
    Reaction reaction{.was_typed = true,
                      .value = at->value,
                      .asks_at_once = at + 1 == all.end() ? waits : again == at + 1,
                      .asks_again = again != all.end() || waits,
                      .is_last = at + 1 == all.end(),
                      .exchange = static_cast<std::size_t>(at - all.begin())};
    // A complaint may wait until the rest of the form is filled in.
    Strings echoes;
    for (auto one = at; one != again && one->step == step; ++one) {
        append(echoes, split(text::wording_of(one->typed + " " + one->value), ' '));
        reaction.said += one->said + "\n";
        reaction.was_invited = reaction.was_invited || one->ends_in_offer;
    }
    for (const std::string& line : lines_of(reaction.said)) {
        Strings words = split(text::wording_of(line), ' ');
        // Lone letters are a word game's board.
        std::erase_if(words, [&](auto& word) { return word.size() < 2 || is_among(word, echoes); });
        if (!words.empty() && !contains(line, "_")) {
            reaction.messages.insert(join(words, " "));
        }
    }
    const std::vector<double> known = text::numbers_in(at->prompt + " " + at->typed);
    reaction.counts_on =
        !text::sounds_like_refusal(at->reply, false) && !contains(lower(at->reply), "between") &&
        std::ranges::any_of(text::numbers_in(at->reply),
                            [&](double number) { return std::ranges::count(known, number) == 0; });
    return reaction;
}

Played up_to(const Played& played, const Reaction& reaction) {
    Played part = played;
    if (!reaction.was_typed || reaction.is_last) {
        return part;
    }
    part.mishap.reset();
    part.exchanges.resize(reaction.exchange + 1);
    std::size_t lines = 0;
    const auto next = std::ranges::find_if(part.record, [&](const Utterance& one) {
        return one.typed && lines++ > part.exchanges.back().line;
    });
    part.record.erase(next, part.record.end());
    return part;
}

}  // namespace grader::check::conversation
