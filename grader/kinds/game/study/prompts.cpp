#include "grader/kinds/game/study/prompts.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "grader/text/tokens.hpp"

namespace grader::check::game {
namespace {

std::size_t choices_named_in(const std::string& line, const Rules& rules) {
    const text::Tokens tokens = text::reduce(line);
    return static_cast<std::size_t>(std::ranges::count_if(
        rules.choices, [&](auto& choice) { return text::holds(tokens, text::reduce(choice)); }));
}

/// The choice that a menu's entry offers. One that names several, as in "2) the tea with milk",
/// offers whichever no other entry has taken, so all are returned.
Strings choices_offered(const std::string& entry, const Rules& rules,
                        const text::Vocabulary& vocabulary) {
    const Strings words = text::words_of(entry);
    Strings offered;
    for (const std::string& choice : rules.choices) {
        Strings spellings{choice};
        if (rules.other_spellings.contains(choice)) {
            std::ranges::copy(rules.other_spellings.at(choice), std::back_inserter(spellings));
        }
        if (std::ranges::any_of(spellings, [&](const std::string& spelling) {
                return vocabulary.holds(words, text::words_of(spelling), 0) == text::Likeness::yes;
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

std::map<std::string, std::string> keys_from(const Entries& entries, const Rules& rules,
                                             const text::Vocabulary& vocabulary) {
    std::map<std::string, std::string> keys;
    std::vector<std::pair<std::string, Strings>> offers;
    // The last menu that was printed is the one that is meant.
    for (const auto& [key, words] : Entries(entries.rbegin(), entries.rend())) {
        const Strings offered = choices_offered(words, rules, vocabulary);
        // In "(T)ea" the key is part of the word.
        const std::string joined = key + words.substr(std::min<std::size_t>(1, words.size()));
        offers.emplace_back(key,
                            offered.empty() ? choices_offered(joined, rules, vocabulary) : offered);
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
    static const RE2 way_out("(?i)quit|exit|give up|help");
    std::set<std::string> spare;
    for (const auto& [key, words] : entries) {
        if (!used.contains(key) && parse_number(key) && !text::words_of(words).empty() &&
            !RE2::PartialMatch(words, way_out)) {
            spare.insert(key);
        }
    }
    if (spare.size() == 1 && keys.size() + 1 == rules.choices.size()) {
        std::ranges::for_each(rules.choices,
                              [&](auto& choice) { keys.try_emplace(choice, *spare.begin()); });
    }
    return keys;
}

}  // namespace

std::string last_line_of(const std::string& text) {
    const std::string_view trimmed = trim(text);
    return std::string(trim(trimmed.substr(trimmed.rfind('\n') + 1)));
}

Prompt prompt_of(const std::string& text, const Rules& rules) {
    static const RE2 again(
        R"(play(ing)? again|another (game|go|round|try)|restart|replay|start again|new game|)"
        R"((like|want|wanna).*again|(try|go) again ?(\?|\(|\[|y))");
    static const RE2 enter(
        R"((press|hit|push)\b.*\b(enter|return|any key|a key|key to)|enter to (con|sta|beg|exi|qui|clo))");
    static const RE2 name(
        R"(\b(your|player|user) ?(first ?)?name\b|^name\b|\bname ?[:?]|who are you|call you)");
    static const RE2 yes_or_no(
        R"(\by(es)? ?(/|or|\|) ?no?\b|\bready\b.*\?|^(do|would) you (want|like) to (play|see|read|start|continue))");
    const std::string line = lower(last_line_of(text));
    const bool on_its_line = !text.empty() && !text.ends_with('\n');
    const bool is_question = on_its_line || contains(line, "?");
    if (choices_named_in(line, rules) >= 2 && (is_question || contains(line, " or "))) {
        return Prompt::choice;
    }
    // A bare ">" or "y/n" belongs to the line above it.
    const std::string above(trim(text).substr(0, trim(text).size() - line.size()));
    const std::string asked = line.size() > 12 ? line : lower(last_line_of(above)) + " " + line;
    if (RE2::PartialMatch(asked, again)) {
        return Prompt::play_again;
    }
    if (RE2::PartialMatch(line, enter) && !contains(line, "type") && !contains(line, "cho")) {
        return Prompt::enter;
    }
    if (RE2::PartialMatch(line.size() > 3 ? line : asked, name)) {
        return Prompt::name;
    }
    if (RE2::PartialMatch(line, yes_or_no)) {
        return Prompt::yes_or_no;
    }
    return is_question ? Prompt::choice : Prompt::unspoken;
}

std::map<std::string, std::string> menu_keys(const std::string& text, const Rules& rules,
                                             const text::Vocabulary& vocabulary) {
    static const RE2 key_first(
        R"((?:^|[\s\[(,'"])(\d{1,2}\b|[A-Za-z]{1,2}\b)(?:['"]?\s*[\]).=:-]|['"]?\s+(?:for|to)\b))");
    static const RE2 number_first(R"((?:^|\s)(\d{1,2})\s)");
    static const RE2 key_last(R"([\[(=:-]\s*(\d{1,2}|[A-Za-z]{1,2})\s*(?:[\]),]|$|\s\s| or))");
    static const RE2 number_last(R"(\b(\d{1,2})\b)");
    std::map<std::string, std::string> best;
    for (const Entries& entries :
         {entries_of(text, key_first, true), entries_of(text, key_last, false),
          entries_of(text, number_first, true), entries_of(text, number_last, false)}) {
        auto keys = keys_from(entries, rules, vocabulary);
        if (keys.size() > best.size()) {
            best = std::move(keys);
        }
    }
    return best.size() >= 2 ? best : std::map<std::string, std::string>{};
}

}  // namespace grader::check::game
