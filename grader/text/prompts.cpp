#include "grader/text/prompts.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <optional>

#include "grader/text/menus.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::text {
namespace {

/// The last line that has a letter or a digit, and where it starts.
std::pair<std::string, std::size_t> last_worded_line(const std::string& lowered) {
    const std::size_t last = lowered.find_last_of("abcdefghijklmnopqrstuvwxyz0123456789");
    if (last == std::string::npos) {
        return {"", 0};
    }
    const std::size_t start = lowered.rfind('\n', last) + 1;
    return {lowered.substr(start, lowered.find('\n', last) - start), start};
}

/// "Type a name and", "Name (", "What is your name?"
bool asks_for_data(const std::string& words) {
    static const RE2 request(
        with_word_lists(R"(\b{requests}\s+[^\s.,!]|\binput ({articles}|your)\b|)"
                        R"(\b{question_words}\b.*\?|\bor\W*$|\w[:?]?\s*[(\[]\s*$)"));
    return RE2::PartialMatch(words, request);
}

std::optional<Prompt> pause_at_end(const std::string& lowered) {
    static const RE2 prompt(
        with_word_lists(R"((.*?)(\b{press}\W+(?:the\W+)?(?:{enter_key}|any\s*key|\w+ key)\b)"
                        R"((?:\W+or\W+(?:{enter_key}|any key))?|^\W*{enter_key}\W+to\b)(.*))"));
    static const RE2 offers_more(
        with_word_lists(R"(\b{more_on_offer}\b|[.,;]\s*({requests}|\S+ to)\s)"));
    static const RE2 goes_on(with_word_lists(R"(\b{going_on}\b)"));
    static const RE2 chooses(with_word_lists(R"(\b{leaving_off}\b)"));
    static const RE2 joined(R"(\b(and|then)\W*$)");
    static const RE2 earlier_sentences(R"(^.*[.!]\s)");
    static const RE2 bracket(R"([(\[]\s*$)");
    const auto [line, start] = last_worded_line(lowered);
    std::string before;
    std::string key;
    std::string after;
    if (!RE2::FullMatch(line, prompt, &before, &key, &after) ||
        RE2::PartialMatch(after, offers_more)) {
        return std::nullopt;
    }
    const Prompt pause{Prompt::Kind::pause, "", start + before.size(),
                       RE2::PartialMatch(after, chooses)};
    if (RE2::PartialMatch(after, goes_on)) {
        // What came before may be a complaint: "Enter 1 to 5. Press Enter to continue."
        RE2::Replace(&before, earlier_sentences, "");
        if (!contains(before, ":")) {
            RE2::Replace(&before, bracket, "");
        }
    } else if (RE2::PartialMatch(before, joined) ||
               asks_for_data(last_worded_line(lowered.substr(0, start)).first)) {
        return std::nullopt;
    }
    return asks_for_data(before) ? std::nullopt : std::optional(pause);
}

/// The last few lines that have words.
Strings last_lines_of(const std::string& text, std::size_t count) {
    Strings lines = lines_of(text);
    std::erase_if(lines, [](const std::string& line) { return words_of(line).empty(); });
    lines.erase(lines.begin(), lines.end() - static_cast<long>(std::min(lines.size(), count)));
    return lines;
}

/// What to type for one of a list's words, if the last lines offer it: as the first entry of a menu
/// with a way out, as in "type go to start", or as in "(start/quit)".
std::optional<std::string> way_to(std::string_view list, const std::string& text) {
    constexpr std::size_t lines_of_a_menu = 8;
    static const RE2 by_word(with_word_lists(R"((?i)\b(?:{requests}|{press})\W+(\w+)\W+to (\w+))"));
    const Strings lines = last_lines_of(text, lines_of_a_menu);
    const Menu menu = read_menu(
        join(lines, "\n"), {{"on", word_list(list)}, {"out", word_list("beside_starting")}}, {});
    if (menu.keys.contains("on") && menu.unnamed != "on" &&
        parse_number(menu.keys.at("on")).value_or(0) <= 1) {
        return menu.keys.at("on");
    }
    std::string word;
    std::string purpose;
    if (!lines.empty() && RE2::PartialMatch(lines.back(), by_word, &word, &purpose) &&
        is_listed(lower(purpose), list)) {
        return is_listed(lower(word), "enter_key") ? "" : word;
    }
    const Strings options = options_in(text);
    const auto offered =
        std::ranges::find_if(options, [&](auto& one) { return is_listed(lower(one), list); });
    return offered == options.end() ? std::nullopt : std::optional(*offered);
}

}  // namespace

std::string last_line_of(const std::string& text) {
    const std::string_view trimmed = trim(text);
    return std::string(trim(trimmed.substr(trimmed.rfind('\n') + 1)));
}

Prompt read_prompt(const std::string& text) {
    using Kind = Prompt::Kind;
    static const RE2 again(with_word_lists(R"({replay}|{wish}.*again|(try|go) again ?[?(\[y])"));
    static const RE2 name(with_word_lists(R"(\b{name_question}\b|^name\b|\bname ?[:?])"));
    static const RE2 consent(with_word_lists(
        R"(\by(es)? ?(/|or|\|) ?no?\b|\bready\b.*\?|^(do|would) you {wish} to {invitations})"));
    const std::string lowered = lower(text);
    const std::string line = last_line_of(lowered);
    // A bare ">" or "y/n" belongs to the line above it.
    const std::string above(trim(lowered).substr(0, trim(lowered).size() - line.size()));
    const std::string asked = line.size() > 12 ? line : last_line_of(above) + " " + line;
    const std::string yes = contains(line, "yes") ? "yes" : "y";
    const bool restarts = RE2::PartialMatch(asked, again);
    if (auto pause = pause_at_end(lowered)) {
        pause->restarts = restarts;
        return *pause;
    }
    if (const auto start =
            RE2::PartialMatch(line, consent) ? std::nullopt : way_to("starting", text)) {
        return {.kind = Kind::start,
                .reply = *start,
                .restarts = RE2::PartialMatch(join(last_lines_of(lowered, 4), "\n"), again)};
    }
    if (const auto onward =
            RE2::PartialMatch(line, consent) ? std::nullopt : way_to("continuing", text)) {
        return {Kind::consent, *onward};
    }
    if (restarts) {
        return {.kind = Kind::consent, .reply = yes, .restarts = true};
    }
    if (RE2::PartialMatch(line.size() > 3 ? line : asked, name)) {
        return {Kind::name, "Sam"};
    }
    if (RE2::PartialMatch(line, consent)) {
        static const RE2 stops(with_word_lists(R"(\b{stopping}\b)"));
        const bool declines = RE2::PartialMatch(asked, stops) && !contains(asked, "continue");
        return {Kind::consent, declines ? (yes == "y" ? "n" : "no") : yes};
    }
    const bool on_its_line = !text.empty() && !text.ends_with('\n');
    return {on_its_line || contains(line, "?") ? Kind::data : Kind::unspoken};
}

}  // namespace grader::text
