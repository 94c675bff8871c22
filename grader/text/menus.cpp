#include "grader/text/menus.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "grader/text/word_lists.hpp"

namespace grader::text {
namespace {

/// The choice that a menu's entry offers. One that names several, as in "2) the tea with milk",
/// offers whichever no other entry has taken, so all are returned.
Strings choices_offered(const std::string& entry, const Choices& choices,
                        const Vocabulary& vocabulary) {
    const Strings words = words_of(entry);
    Strings offered;
    for (const auto& [choice, spellings] : choices) {
        if (std::ranges::any_of(spellings, [&](const std::string& spelling) {
                return vocabulary.holds(words, words_of(spelling), 0) == Likeness::yes;
            })) {
            offered.push_back(choice);
        }
    }
    return offered;
}

using Entries = std::vector<std::pair<std::string, std::string>>;

/// Each key that `pattern` finds, with the words after it, or with the words before it.
Entries entries_of(const std::string& text, const RE2& pattern, bool key_first) {
    Entries entries;
    for (const std::string& line : lines_of(text)) {
        re2::StringPiece rest(line);
        std::size_t taken = 0;
        const std::size_t first = entries.size();
        for (re2::StringPiece key; RE2::FindAndConsume(&rest, pattern, &key);) {
            const auto at = static_cast<std::size_t>(key.data() - line.data());
            const std::string before = line.substr(taken, at - taken);
            if (key_first && entries.size() > first) {
                entries.back().second = before;
            }
            taken = at + key.size();
            entries.emplace_back(key, key_first ? line.substr(taken) : before);
        }
    }
    return entries;
}

MenuKeys keys_from(const Entries& entries, const Choices& choices, const Vocabulary& vocabulary) {
    MenuKeys keys;
    std::vector<std::pair<std::string, Strings>> offers;
    // The last menu that was printed is the one that is meant.
    for (const auto& [key, words] : Entries(entries.rbegin(), entries.rend())) {
        const Strings offered = choices_offered(words, choices, vocabulary);
        // In "(T)ea" the key is part of the word.
        const std::string joined = key + words.substr(std::min<std::size_t>(1, words.size()));
        offers.emplace_back(
            key, offered.empty() ? choices_offered(joined, choices, vocabulary) : offered);
    }
    std::ranges::stable_sort(offers, {}, [](const auto& offer) { return offer.second.size(); });
    std::map<std::string, int> mentions;
    for (const auto& [key, offered] : offers) {
        std::ranges::for_each(offered, [&](const std::string& choice) { ++mentions[choice]; });
    }
    std::set<std::string> used;
    for (auto& [key, offered] : offers) {
        // Of "1) you with the tea", the tea: the one that fewest entries name.
        std::ranges::stable_sort(offered, {},
                                 [&](const std::string& choice) { return mentions.at(choice); });
        const auto free =
            std::ranges::find_if(offered, [&](auto& choice) { return !keys.contains(choice); });
        if (free != offered.end() && used.insert(key).second) {
            keys[*free] = key;
        }
    }
    // With one choice left over, it is the one numbered entry that is not a way out.
    static const RE2 way_out(with_word_lists("(?i){ways_out}"));
    std::set<std::string> spare;
    for (const auto& [key, words] : entries) {
        if (!used.contains(key) && parse_number(key) && !words_of(words).empty() &&
            !RE2::PartialMatch(words, way_out)) {
            spare.insert(key);
        }
    }
    if (spare.size() == 1 && keys.size() + 1 == choices.size()) {
        std::ranges::for_each(choices,
                              [&](auto& choice) { keys.try_emplace(choice.name, *spare.begin()); });
    }
    return keys;
}

}  // namespace

MenuKeys menu_keys(const std::string& text, const Choices& choices, const Vocabulary& vocabulary) {
    static const RE2 key_first(
        R"((?:^|[\s\[(,'"])(\d{1,2}\b|[A-Za-z]{1,2}\b)(?:['"]?\s*[\]).=:-]|['"]?\s+(?:for|to)\b))");
    static const RE2 number_first(R"((?:^|\s)(\d{1,2})\s)");
    static const RE2 key_last(R"([\[(=:-]\s*(\d{1,2}|[A-Za-z]{1,2})\s*(?:[\]),]|$|\s\s| or))");
    static const RE2 number_last(R"(\b(\d{1,2})\b)");
    MenuKeys best;
    for (const Entries& entries :
         {entries_of(text, key_first, true), entries_of(text, key_last, false),
          entries_of(text, number_first, true), entries_of(text, number_last, false)}) {
        auto keys = keys_from(entries, choices, vocabulary);
        if (keys.size() > best.size()) {
            best = std::move(keys);
        }
    }
    return best.size() >= 2 ? best : MenuKeys{};
}

}  // namespace grader::text
