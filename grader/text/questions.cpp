#include "grader/text/questions.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/text/tokens.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::text {
namespace {

struct ScreenLine {
    std::string text;
    std::size_t begin = 0;
};
using ScreenLines = std::vector<ScreenLine>;

/// The last lines that have a letter or a digit, the last first.
ScreenLines worded_lines(const std::string& screen) {
    constexpr std::size_t most = 30;
    constexpr std::size_t longest = 600;
    static const RE2 worded(R"([\pL\d])");
    ScreenLines lines;
    for (std::size_t end = screen.size(); end > 0 && lines.size() < most;) {
        const std::size_t start = screen.rfind('\n', end - 1) + 1;
        std::size_t begin = start;
        if (end - start > longest) {
            begin = std::min(screen.find(' ', end - longest), end);
        }
        if (std::string line = screen.substr(begin, end - begin); partial_match(line, worded)) {
            lines.push_back({std::move(line), begin});
        }
        end = start == 0 ? 0 : start - 1;
    }
    return lines;
}

/// Whether keys run as a menu's do. Those of "Wins: 0" and "30 is too low" are only figures.
bool has_keys_of_a_menu(const MenuEntries& menu, bool may_be_tallies) {
    std::set<double> numbers;
    for (const auto& [key, words] : menu) {
        if (const auto number = parse_number(key)) {
            numbers.insert(*number);
        }
    }
    const bool counts_up = std::ranges::any_of(
        numbers, [&](double number) { return number > 0 && numbers.contains(number + 1); });
    if (may_be_tallies && !numbers.empty()) {
        return std::ranges::any_of(
                   menu,
                   [](const auto& entry) { return holds_one_of(entry.second, "stopping"); }) ||
               (numbers.size() > 2 && numbers.contains(1) && numbers.contains(2) &&
                std::ranges::is_sorted(menu, {}, &MenuEntries::value_type::first));
    }
    // Nor do one letter and one number, unless one is the way out.
    if (numbers.size() == 1 && menu.size() == 2 && std::ranges::none_of(menu, [](auto& one) {
            return holds_one_of(one.second, "stopping");
        })) {
        return false;
    }
    return numbers.empty() || counts_up || *numbers.begin() <= 1;
}

/// The entries of the lines from `first` upwards, and the index of the line above them.
std::pair<MenuEntries, std::size_t> menu_up_from(const ScreenLines& lines, std::size_t first) {
    static const RE2 tally(R"(\W*\pL\pL[^\d]*[:=]\s*\d+\s*)");
    const auto is_tally = [&](std::size_t at) { return full_match(lines[at].text, tally); };
    MenuEntries menu;
    std::size_t at = first;
    for (; at < lines.size() && is_tally(at) == is_tally(first); ++at) {
        const MenuEntries entries = entries_on(lines[at].text);
        // A key that comes twice belongs to a list above the menu.
        if (entries.empty() || std::ranges::any_of(entries, [&](const auto& entry) {
                return std::ranges::count(menu, entry.first, &MenuEntries::value_type::first) > 0;
            })) {
            break;
        }
        // So does a number that is out of its order: "30 is too low".
        if (!menu.empty() && menu.front().first == "1" &&
            parse_number(entries.front().first).value_or(0) > 1) {
            break;
        }
        // "Question 1: Which?" heads the entries A, B and C.
        if (!menu.empty() && lower(menu.front().first) == "a" &&
            parse_number(entries.front().first) && contains(lines[at].text, "?")) {
            break;
        }
        menu.insert(menu.begin(), entries.begin(), entries.end());
    }
    return {menu.size() > 1 && has_keys_of_a_menu(menu, is_tally(first)) ? menu : MenuEntries{},
            at};
}

bool asks(const std::string& sentence) {
    static const RE2 asking(with_word_lists(
        R"((?i)\?|[:>=][\s>_]{0,3}$|^\W*(please |now )?({requests}|input|name|{question_words})\b)"));
    return partial_match(sentence, asking);
}

/// Where a line's last sentence starts. What follows a question only adds to it: "Day? (Mon-Sun)".
std::size_t last_sentence_in(const std::string& line) {
    static const RE2 last(R"((.*(?:[^.\s]{3}\.+|\d\.|!+|\s\|)\s+)\pL.*)");
    re2::StringPiece before;
    return full_match(line, last, &before) && !contains(std::string(before), "?") &&
                   !contains(std::string(before), "(")
               ? before.size()
               : 0;
}

bool has_only_plain_words(const std::string& text) {
    return std::ranges::all_of(split(wording_of(text), ' '), [](const std::string& word) {
        return word.size() < 2 || is_listed(word, "plain_words") || is_listed(word, "requests");
    });
}

}  // namespace

bool Question::is_bare() const {
    // In "Too low, try again" only the last clause asks.
    static const RE2 clauses(R"(^[^(\[]*(?:,|\s-)\s)");
    static const RE2 brackets(R"([(\[].*[)\]])");
    std::string clause = request;
    RE2::Replace(&clause, clauses, "");
    RE2::Replace(&clause, brackets, "");
    return has_only_plain_words(clause);
}

std::string Question::in_full() const {
    const bool is_completed = is_bare() && !above.empty() &&
                              (!menu.empty() || (asks(above.front()) && !request.empty() &&
                                                 !has_only_plain_words(above.front())));
    return is_completed ? std::string(trim(above.front() + " " + request)) : request;
}

Question read_question(const std::string& screen) {
    constexpr std::size_t lines_above = 5;
    const ScreenLines lines = worded_lines(screen);
    Question question;
    question.line_begin = question.request_begin = question.menu_begin = screen.size();
    question.is_spoken = !trim(screen.substr(screen.rfind('\n') + 1)).empty();
    if (lines.empty()) {
        return question;
    }
    const bool at_cursor = screen.find('\n', lines.front().begin) == std::string::npos;
    // The menu is in the last line, ends with it, or stands a line or two above it.
    std::size_t next = 1;
    bool ends_in_entry = false;
    for (std::size_t first = 0; first < 3 && question.menu.empty(); ++first) {
        auto [menu, end] = menu_up_from(lines, first);
        if (!menu.empty() && (first < 2 || asks(lines[1].text))) {
            question.menu = std::move(menu);
            question.menu_begin = lines[end - 1].begin;
            ends_in_entry = first == 0 && end > 1;
            next = end;
            if (first == 2) {
                question.above.push_back(lines[1].text);
            }
        }
    }
    if (!ends_in_entry) {
        question.line = lines.front().text;
        question.line_begin = lines.front().begin;
        const std::size_t start = last_sentence_in(question.line);
        const std::string sentence(trim(question.line.substr(start)));
        const bool is_remark = sentence.ends_with('!') || sentence.ends_with('.');
        if (asks(sentence) || (at_cursor && !is_remark)) {
            question.request = sentence;
            question.request_begin = question.line_begin + start;
        }
    }
    question.is_spoken =
        question.is_spoken || !question.request.empty() ||
        (!question.menu.empty() && (ends_in_entry || question.menu_begin == question.line_begin));
    for (; next < lines.size() && question.above.size() < lines_above; ++next) {
        question.above.push_back(lines[next].text);
    }
    return question;
}

std::string wording_of(std::string_view text) {
    Strings words;
    for (Token& token : reduce(text)) {
        if (token.kind == Token::Kind::word) {
            words.push_back(std::move(token.text));
        }
    }
    return join(words, " ");
}

bool holds_one_of(std::string_view text, std::string_view list) {
    const std::string words = " " + wording_of(text) + " ";
    return std::ranges::any_of(word_list(list), [&](const std::string& entry) {
        return contains(words, " " + entry + " ");
    });
}

}  // namespace grader::text
