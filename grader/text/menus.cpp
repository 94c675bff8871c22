#include "grader/text/menus.hpp"

#include <algorithm>
#include <array>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::text {
namespace {

/// How well each entry fits a choice. A word that several entries have says less ("Show all", "Show
/// the average"), and an earlier spelling says a little more.
std::vector<double> fits_of(const Choice& choice, const MenuEntries& menu,
                            const Vocabulary& vocabulary) {
    std::vector<double> fits(menu.size());
    double rank = 1;
    for (const std::string& spelling : choice.spellings) {
        std::vector<int> found;
        for (const auto& [key, words] : menu) {
            // In "(T)ea" the key is part of the word.
            const bool is_split = words.starts_with(')') || words.starts_with(']');
            const int sure = mentions(is_split ? key + words.substr(1) + " " + words : words,
                                      spelling, vocabulary);
            const Strings own = words_of(words);
            const bool is_short_for =
                own.size() == 1 && own[0].size() > 2 && lower(spelling).starts_with(own[0]);
            found.push_back(std::max(sure, is_short_for ? 1 : 0));
        }
        const auto entries = std::ssize(found) - std::ranges::count(found, 0);
        for (std::size_t at = 0; at < menu.size() && entries > 0; ++at) {
            fits[at] += rank * found[at] * static_cast<double>(split(spelling, ' ').size()) /
                        static_cast<double>(entries);
        }
        rank *= 0.99;
    }
    return fits;
}

/// Each key that `pattern` finds, with the words after it, or with the words before it.
MenuEntries entries_of(const std::string& text, const RE2& pattern, bool key_first) {
    MenuEntries entries;
    for (const std::string& line : lines_of(text)) {
        re2::StringPiece rest(line);
        std::size_t taken = 0;
        const std::size_t first = entries.size();
        for (re2::StringPiece key; RE2::FindAndConsume(&rest, pattern, &key);) {
            const auto at = static_cast<std::size_t>(key.data() - line.data());
            const std::string before = line.substr(taken, at - taken);
            // The "ew" of "(N)ew:" is no key.
            if (before == ")" && !parse_number(line.substr(at, key.size()))) {
                continue;
            }
            if (key_first && entries.size() > first) {
                entries.back().second = before;
            }
            taken = at + key.size();
            entries.emplace_back(key, key_first ? line.substr(taken) : before);
        }
    }
    return entries;
}

Menu menu_from(const MenuEntries& entries, const Choices& choices, const Vocabulary& vocabulary,
               std::string unnamed = "") {
    // The last menu that was printed is the one that is meant.
    MenuKeys keys = keys_for({entries.rbegin(), entries.rend()}, choices, vocabulary);
    std::set<std::string> used;
    std::ranges::for_each(keys, [&](const auto& one) { used.insert(one.second); });
    // With one choice left over, it is the one numbered entry that is not a way out.
    static const RE2 way_out(with_word_lists("(?i){ways_out}"));
    std::set<std::string> spare;
    for (const auto& [key, words] : entries) {
        if (!used.contains(key) && parse_number(key) && !words_of(words).empty() &&
            !partial_match(words, way_out)) {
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

MenuEntries entries_in_style(const std::string& text, std::size_t style) {
    static const std::array<RE2, menu_styles> keys{
        R"((?:^|[\s\[(,'"])(\d{1,2}\b|[A-Za-z]{1,2}\b)(?:['"]?\s*[\]).=:-]|['"]?\s+(?:for|to)\b))",
        R"([\[(=:-]\s*(\d{1,2}|[A-Za-z]{1,2})\s*(?:[\]),]|$|\s\s| or))", R"((?:^|\s)(\d{1,2})\s)",
        R"(\b(\d{1,2})\b)"};
    return entries_of(text, keys.at(style), style % 2 == 0);
}

/// The last line that has words, and the menu that stands just above it. Its entries may be bare,
/// as "1 tea" is, only in a style that has no mark after the key.
Strings question_lines(const std::string& text, std::size_t style = 0) {
    static const RE2 marked(R"(^\W*(\d{1,2}|[A-Za-z])\s*[\]).=:-])");
    static const RE2 bare(R"(^\W*(\d{1,2}|[A-Za-z])\s*[\]).=:-]|^\s*\d{1,2} +\pL)");
    const RE2& entry = style < 2 ? marked : bare;
    Strings lines = lines_of(text);
    std::erase_if(lines, [](const std::string& line) { return words_of(line).empty(); });
    auto first = lines.end() - (lines.empty() ? 0 : 1);
    while (first != lines.begin() && partial_match(*(first - 1), entry)) {
        --first;
    }
    return {first, lines.end()};
}

/// "| 1 | Tea |", "Tea.....1", "Tea, press 1", "t tea, c coffee", "A tea B milk C water", "choc =
/// chocolate".
MenuEntries unmarked_entries(const std::string& line) {
    static const RE2 lettered(R"((?:^\W*|[,;|?:]\s+)([A-Za-z])\s+(\pL{3}[^,;|:]*))");
    static const RE2 key_first(R"(\W*(\d{1,2}|[A-HJ-Z])[,>]?[\s|\x{2500}-\x{257f}]+(\pL.*))");
    static const RE2 word_first(R"(\W*(\pL{2,6})\s*=\s*(\pL.*))");
    static const RE2 key_last(with_word_lists(
        R"((?i)(.*\pL\pL.*?)(?:[\s,:-]+(?:{press}|type|enter)\s+['"]?|\s*\.{3,}\s*)(\d{1,2}|\w)\W*)"));
    MenuEntries entries;
    std::string key;
    std::string words;
    for (re2::StringPiece rest(line); RE2::FindAndConsume(&rest, lettered, &key, &words);) {
        entries.emplace_back(key, words);
    }
    if (entries.size() > 2) {
        return entries;
    }
    static const RE2 in_a_row(
        R"((?:.*[?:]\s+|\s*)A +(\S.*?),? +B +(\S.*?),? +C +(\S.*?)(?:,? +D +(\S.*?))?\s*)");
    if (Strings row(4); full_match(line, in_a_row, row.data(), &row[1], &row[2], &row[3])) {
        entries = {{"A", row[0]}, {"B", row[1]}, {"C", row[2]}, {"D", row[3]}};
        entries.resize(row[3].empty() ? 3 : 4);
        return entries;
    }
    return full_match(line, key_first, &key, &words) ||
                   full_match(line, word_first, &key, &words) ||
                   full_match(line, key_last, &words, &key)
               ? MenuEntries{{key, words}}
               : MenuEntries{};
}

}  // namespace

MenuEntries entries_on(const std::string& line) {
    static const RE2 separator(R"(^['"]?\s*[\]).=:-]*>?\s*((for|to)\s)?)");
    static const RE2 inside_a_word(R"(^[\])]\p{Ll})");
    static const RE2 worded(R"(\pL\pL)");
    static const RE2 leads(R"(^\W*\w\w?\s*([\])]|[.:=-]\s))");
    // The numbers of "(1-50)" and "9.50" are no keys, so a mark goes between them for the while.
    static const RE2 within_figures(R"((\S\s*\d)(\s*-\s*|[.:]| to )(\d))");
    static const RE2 plural(R"((\pL)\((e?s)\))");
    std::string marked = line;
    RE2::GlobalReplace(&marked, plural, "\\1\\2");
    static const RE2 key_within(R"((\p{Ll}+)([(\[])(\p{Lu})([)\]])(\p{Ll}+))");  // "e(X)it"
    RE2::GlobalReplace(&marked, key_within, "\\2\\3\\4 \\1\\3\\5");
    RE2::GlobalReplace(&marked, within_figures, "\\1\x1f\\2\x1f\\3");
    MenuEntries best;
    for (std::size_t style = 0; style < 2; ++style) {
        MenuEntries entries;
        for (auto [key, words] : entries_in_style(marked, style)) {
            std::erase(words, '\x1f');
            // In "(T)ea" the key is part of the word.
            const std::string whole = partial_match(words, inside_a_word) && !parse_number(key)
                                          ? key + words.substr(1) + " "
                                          : "";
            RE2::Replace(&words, separator, "");
            // "1 to 100" is no entry, and "1) 100" is.
            if ((key.size() == 1 || parse_number(key)) && !trim(words).empty() &&
                (partial_match(words, worded) || partial_match(line, leads))) {
                entries.emplace_back(key, whole + std::string(trim(words)));
            }
        }
        best = entries.size() > best.size() ? entries : best;
    }
    if (!best.empty()) {
        return best;
    }
    // With only a space after each key, they must count up from the start: "1 Add, 2 List".
    MenuEntries spaced = entries_in_style(marked, 2);
    const auto breaks_count = [](const auto& one, const auto& next) {
        return next.first != "0" &&
               parse_number(next.first) != parse_number(one.first).value_or(0) + 1;
    };
    static const RE2 in_a_sentence(R"((?i)\b(?:between|from|have|of) \d\d? |\d (?:and|or) \d)");
    if (spaced.size() > 1 && parse_number(spaced.front().first).value_or(0) <= 1 &&
        !partial_match(line, in_a_sentence) &&
        std::ranges::adjacent_find(spaced, breaks_count) == spaced.end() &&
        std::ranges::all_of(spaced,
                            [](const auto& one) { return partial_match(one.second, worded); })) {
        return spaced;
    }
    return unmarked_entries(line);
}

MenuEntries entries_in(const std::string& screen) {
    MenuEntries all;
    for (const std::string& line : lines_of(screen)) {
        std::ranges::move(entries_on(line), std::back_inserter(all));
    }
    return all;
}

MenuKeys keys_for(const MenuEntries& menu, const Choices& choices, const Vocabulary& vocabulary) {
    // "Save and quit" is the entry for both.
    static const RE2 does_two(with_word_lists(R"((?i)(\band|&) {ways_out}\b)"));
    struct Fit {
        double score;
        const Choice* choice;
        std::size_t entry;
    };
    std::vector<Fit> fits;
    for (const Choice& choice : choices) {
        const std::vector<double> scores = fits_of(choice, menu, vocabulary);
        for (std::size_t at = 0; at < menu.size(); ++at) {
            fits.push_back({scores[at], &choice, at});
        }
    }
    std::ranges::stable_sort(fits, std::greater{}, &Fit::score);
    MenuKeys keys;
    Strings taken;
    for (const Fit& fit : fits) {
        const auto& [key, words] = menu[fit.entry];
        if (fit.score > 0 && (!is_among(key, taken) || partial_match(words, does_two)) &&
            keys.try_emplace(fit.choice->name, key).second) {
            taken.push_back(key);
        }
    }
    return keys;
}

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
    const std::string menu = join(question_lines(text, first.style), "\n");
    return menu_from(entries_in_style(menu, first.style), choices, vocabulary, first.unnamed).keys;
}

Strings options_in(const std::string& text) {
    static const RE2 way_out(with_word_lists(R"((?i)\b({beside_starting}|{ways_out})\b|^q$)"));
    static const RE2 alternatives(R"((\w+)['"]?\s*(?:/|\||,? or |,)\s*['"]?(\w+))");
    const Strings lines = question_lines(text);
    MenuEntries entries = entries_in_style(join(lines, "\n"), 0);
    if (entries.size() < 2 && !lines.empty()) {
        entries.clear();
        re2::StringPiece rest(lines.back());
        for (std::string one, other; RE2::FindAndConsume(&rest, alternatives, &one, &other);) {
            entries.insert(entries.end(), {{one, one}, {other, other}});
            // Each but the last is also the start of the next pair.
            rest = re2::StringPiece(rest.data() - other.size(), rest.size() + other.size());
        }
    }
    Strings options;
    for (const auto& [key, words] : entries) {
        if (!partial_match(words, way_out) && !is_among(key, options)) {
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
        (!whole.ends_with(trim(lines.back())) && !partial_match(lines.back(), asking))) {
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
