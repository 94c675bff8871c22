#include "grader/text/menus.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "grader/base/lists.hpp"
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

Menu menu_from(const Entries& entries, const Choices& choices, const Vocabulary& vocabulary,
               std::string unnamed = "") {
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
    if (keys.size() + 1 == choices.size()) {
        unnamed = std::ranges::find_if(choices, [&](auto& one) {
                      return !keys.contains(one.name);
                  })->name;
    }
    if (spare.size() == 1 && !unnamed.empty()) {
        keys.try_emplace(unnamed, *spare.begin());
    }
    return {keys, 0, spare.size() == 1 ? unnamed : ""};
}

constexpr std::size_t menu_styles = 4;

Entries entries_in_style(const std::string& text, std::size_t style) {
    static const std::array<RE2, menu_styles> keys{
        R"((?:^|[\s\[(,'"])(\d{1,2}\b|[A-Za-z]{1,2}\b)(?:['"]?\s*[\]).=:-]|['"]?\s+(?:for|to)\b))",
        R"([\[(=:-]\s*(\d{1,2}|[A-Za-z]{1,2})\s*(?:[\]),]|$|\s\s| or))", R"((?:^|\s)(\d{1,2})\s)",
        R"(\b(\d{1,2})\b)"};
    return entries_of(text, keys.at(style), style % 2 == 0);
}

/// The last line that has words, and the menu that stands just above it.
Strings question_lines(const std::string& text) {
    static const RE2 entry(R"(^\W*(\d{1,2}|[A-Za-z])\s*[\]).=:-])");
    Strings lines = lines_of(text);
    std::erase_if(lines, [](const std::string& line) { return words_of(line).empty(); });
    auto first = lines.end() - (lines.empty() ? 0 : 1);
    while (first != lines.begin() && RE2::PartialMatch(*(first - 1), entry)) {
        --first;
    }
    return {first, lines.end()};
}

}  // namespace

Menu read_menu(const std::string& text, const Choices& choices, const Vocabulary& vocabulary) {
    Menu best;
    for (std::size_t style = 0; style < menu_styles; ++style) {
        Menu menu = menu_from(entries_in_style(text, style), choices, vocabulary);
        if (menu.keys.size() > std::max<std::size_t>(best.keys.size(), 1)) {
            best = std::move(menu);
            best.style = style;
        }
    }
    return best;
}

MenuKeys read_menu_again(const std::string& text, const Menu& first, const Choices& choices,
                         const Vocabulary& vocabulary) {
    return menu_from(entries_in_style(join(question_lines(text), "\n"), first.style), choices,
                     vocabulary, first.unnamed)
        .keys;
}

Strings options_in(const std::string& text) {
    static const RE2 way_out(with_word_lists(R"((?i)\b({beside_starting}|{ways_out})\b|^q$)"));
    static const RE2 alternatives(R"((\w+)['"]?\s*(?:/|\||,? or |,)\s*['"]?(\w+))");
    const Strings lines = question_lines(text);
    Entries entries = entries_in_style(join(lines, "\n"), 0);
    if (entries.size() < 2 && !lines.empty()) {
        entries.clear();
        re2::StringPiece rest(lines.back());
        for (std::string one, other; RE2::FindAndConsume(&rest, alternatives, &one, &other);) {
            entries.insert(entries.end(), {{one, one}, {other, other}});
        }
    }
    Strings options;
    for (const auto& [key, words] : entries) {
        if (!RE2::PartialMatch(words, way_out) && !is_among(key, options)) {
            options.push_back(key);
        }
    }
    return options;
}

std::set<std::string> question_in(const std::string& text) {
    // Above a bare ">" there may be only the outcome of the last answer.
    static const RE2 asking(R"(\?|:\s*$|\bor\b|^\W*(\d{1,2}|[A-Za-z])\s*[\]).=:-])");
    const Strings lines = question_lines(text);
    const std::string_view whole = trim(text);
    if (lines.empty() ||
        (!whole.ends_with(trim(lines.back())) && !RE2::PartialMatch(lines.back(), asking))) {
        return {};
    }
    Strings words = words_of(join(lines, "\n"));
    std::erase_if(words, [](const std::string& word) { return parse_number(word).has_value(); });
    return {words.begin(), words.end()};
}

bool is_same_question(const std::set<std::string>& one, const std::set<std::string>& other) {
    const auto shared = static_cast<std::size_t>(
        std::ranges::count_if(one, [&](const std::string& word) { return other.contains(word); }));
    return 2 * shared >= one.size() + other.size() - shared;
}

}  // namespace grader::text
