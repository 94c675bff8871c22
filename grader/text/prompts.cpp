#include "grader/text/prompts.hpp"

#include <algorithm>
#include <optional>

#include "grader/base/pattern.hpp"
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
    return partial_match(words, request);
}

std::optional<Prompt> pause_at_end(const std::string& lowered) {
    static const RE2 prompt(with_word_lists(
        R"((.*?)(\b{press}\W+(?:the\W+)?(?:{enter_key}|any\s*(?:key|button)|\w+ key)\b)"
        R"((?:\W+or\W+(?:{enter_key}|any key))?|^\W*{enter_key}\W+(?:to|for)\b|)"
        R"(^\W*[<\[(]{enter_key}[>\])]\W*$)(.*))"));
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
    if (!full_match(line, prompt, &before, &key, &after) || partial_match(after, offers_more)) {
        return std::nullopt;
    }
    const Prompt pause{Prompt::Kind::pause, "", start + before.size(),
                       partial_match(after, chooses)};
    if (partial_match(after, goes_on)) {
        // What came before may be a complaint: "Enter 1 to 5. Press Enter to continue."
        RE2::Replace(&before, earlier_sentences, "");
        if (!contains(before, ":")) {
            RE2::Replace(&before, bracket, "");
        }
    } else if (partial_match(before, joined) ||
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
std::optional<std::string> way_to(std::string_view list, const std::string& text,
                                  const Question& question) {
    constexpr std::size_t lines_of_a_menu = 8;
    static const RE2 by_word(with_word_lists(R"((?i)\b(?:{requests}|{press})\W+(\w+)\W+to (\w+))"));
    const Strings lines = last_lines_of(text, lines_of_a_menu);
    // "How to play" may stand below "Play".
    if (!question.menu.empty() && holds_one_of(question.menu.front().second, list) &&
        !holds_one_of(question.menu.front().second, "question_words") &&
        split(wording_of(question.menu.front().second), ' ').size() < 5 &&
        std::ranges::any_of(question.menu, [](const auto& entry) {
            return holds_one_of(entry.second, "beside_starting");
        })) {
        return question.menu.front().first;
    }
    const Menu menu = read_menu(
        join(lines, "\n"), {{"on", word_list(list)}, {"out", word_list("beside_starting")}}, {});
    // "Round 1 begins", above a line with another number, is no menu.
    const bool is_a_menu = !question.menu.empty() || menu.style == 0 || menu.unnamed.empty();
    if (is_a_menu && menu.keys.contains("on") && menu.unnamed != "on" &&
        parse_number(menu.keys.at("on")).value_or(0) <= 1) {
        return menu.keys.at("on");
    }
    std::string word;
    std::string purpose;
    if (!lines.empty() && partial_match(lines.back(), by_word, &word, &purpose) &&
        is_listed(lower(purpose), list)) {
        return is_listed(lower(word), "enter_key") ? "" : word;
    }
    const Strings options = options_in(text);
    // "Well Sam, start digging" offers no choice.
    static const RE2 alternatives(R"([/|]|\bor\b)");
    if (options.size() == 2 && question.menu.empty() &&
        !partial_match(question.line, alternatives) && !contains(question.line, "?")) {
        return std::nullopt;
    }
    const auto offered =
        std::ranges::find_if(options, [&](auto& one) { return is_listed(lower(one), list); });
    return offered == options.end() ? std::nullopt : std::optional(*offered);
}

Prompt::Purpose purpose_of(const std::string& asked) {
    using Purpose = Prompt::Purpose;
    if (holds_one_of(asked, "replay")) {
        return Purpose::replay;
    }
    if (contains(lower(asked), "sure")) {
        return Purpose::confirm;
    }
    if (holds_one_of(asked, "more")) {
        return Purpose::more;
    }
    if (holds_one_of(asked, "carrying_on")) {
        return Purpose::carry_on;
    }
    if (holds_one_of(asked, "stopping")) {
        return Purpose::give_up;
    }
    return holds_one_of(asked, "confirming") ? Purpose::confirm : Purpose::unknown;
}

bool offers_another_game(const std::string& text) {
    static const RE2 again(
        with_word_lists(R"((?i){replay}|{wish}.*again|(try|go) again ?(\?|[(\[]? ?y))"));
    return partial_match(text, again);
}

/// `asked` is the question, with the line above if it is short.
std::optional<Prompt> yes_or_no(const Question& question, const std::string& asked) {
    using Purpose = Prompt::Purpose;
    static const RE2 shows_both(
        R"((?i)\b(y|yes)\W{0,3}(?:/|\bor\b|\||,)\W{0,3}(n|no)\b|\([sojd]/n\)|\((y)\)es|\b(y|yes)\W{1,3}(?:to|for|if)\b|)"
        R"(\b(?:type|enter|press)\W+(y|yes)\W*$)");
    static const RE2 opens(
        with_word_lists(R"((?i)(^|, )\W*{yes_no_openings}\b|^\W*continue ?\?|\bready\b.*\?)"));
    const MenuKeys keys = keys_for(question.menu, {{"yes", {"yes"}}, {"no", {"no"}}}, {});
    const bool is_certain = keys.size() == 2 || partial_match(question.line, shows_both);
    const std::string whole = question.in_full();
    Purpose purpose = purpose_of(whole);
    purpose = purpose == Purpose::unknown && is_certain ? purpose_of(asked) : purpose;
    // "Have another go:" asks for the next try.
    const bool restarts =
        offers_another_game(question.request.empty() || is_certain ? asked : whole) &&
        (is_certain || contains(asked, "?") || !contains(asked, "another"));
    const bool is_open =
        purpose != Purpose::unknown && partial_match(whole, opens) && !contains(whole, " or ");
    if (!is_certain && !is_open && !restarts) {
        return std::nullopt;
    }
    const bool in_full =
        contains(lower(question.line), "yes") && !contains(lower(question.line), "(y)");
    Prompt prompt{.kind = Prompt::Kind::consent,
                  .reply = keys.size() == 2 ? keys.at("yes") : (in_full ? "yes" : "y"),
                  .restarts = restarts,
                  .purpose = restarts && purpose == Purpose::unknown ? purpose_of(asked) : purpose,
                  .refusal = keys.size() == 2 ? keys.at("no") : (in_full ? "no" : "n"),
                  .is_certain = is_certain || restarts || purpose == Purpose::more ||
                                (purpose == Purpose::carry_on && question.menu.empty())};
    if (purpose == Purpose::give_up) {
        std::swap(prompt.reply, prompt.refusal);
    }
    return prompt;
}

/// A menu whose first entry starts the task, or goes on with it.
std::optional<Prompt> way_on(const std::string& text, const Question& question) {
    static const RE2 any_other(with_word_lists(
        R"((?i)(\w+)\W* to {stopping}\b.*\bany(?: other key|thing else) to {going_on}\b)"));
    if (std::string out; partial_match(question.line, any_other, &out)) {
        return Prompt{.kind = Prompt::Kind::consent,
                      .reply = out == "y" ? "c" : "y",
                      .purpose = Prompt::Purpose::carry_on,
                      .refusal = is_listed(lower(out), "enter_key") ? "" : out};
    }
    const auto start = way_to("starting", text, question);
    auto onward = start ? start : way_to("continuing", text, question);
    // "M for the menu, or X to exit"
    if (!onward && question.menu.size() == 2 &&
        holds_one_of(question.menu[0].second, "carrying_on") &&
        holds_one_of(question.menu[1].second, "stopping")) {
        onward = question.menu[0].first;
    }
    if (!onward) {
        return std::nullopt;
    }
    const MenuKeys out = keys_for(question.menu, {{"out", {"quit", "exit", "stop"}}}, {});
    const bool restarts = start && offers_another_game(join(last_lines_of(text, 4), "\n"));
    return Prompt{.kind = start ? Prompt::Kind::start : Prompt::Kind::consent,
                  .reply = *onward,
                  .restarts = restarts,
                  .purpose = restarts ? Prompt::Purpose::replay
                             : start  ? Prompt::Purpose::unknown
                                      : Prompt::Purpose::carry_on,
                  .refusal = out.empty() ? "" : out.at("out")};
}

}  // namespace

std::string last_line_of(const std::string& text) {
    const std::string_view trimmed = trim(text);
    return std::string(trim(trimmed.substr(trimmed.rfind('\n') + 1)));
}

std::optional<std::string> way_to_finish(const std::string& request) {
    static const RE2 with_purpose(with_word_lists(
        R"((?i)(-?\w+)(?: line)?['"]?\s+(?:to|when|if)\s+(?:you are |you're )?{finishing}\b)"));
    static const RE2 alone(with_word_lists(R"((?i)\bor (?:type )?['"]?({finishing})\b)"));
    std::string line;
    if (!partial_match(request, with_purpose, &line) && !partial_match(request, alone, &line)) {
        return std::nullopt;
    }
    return is_listed(lower(line), "empty_line") ? "" : line;
}

bool is_plain_refusal(const std::string& line) {
    static const RE2 complaint(with_word_lists(
        R"((?i)\b({complaints}|can.?t be|(not|isn.?t) (an? )?{acceptable})\b|^\W*error\b)"));
    return partial_match(line, complaint);
}

bool sounds_like_refusal(const std::string& words, bool asks_again) {
    static const RE2 negative(with_word_lists(R"((?i)\b{negatives}\b)"));
    static const RE2 instruction(with_word_lists(R"((?i)\b{instructions}\b)"));
    return is_plain_refusal(words) || partial_match(words, negative) ||
           (asks_again && partial_match(words, instruction));
}

Prompt read_prompt(const std::string& text) {
    return read_prompt(text, read_question(text));
}

Prompt read_prompt(const std::string& text, const Question& question) {
    using Kind = Prompt::Kind;
    static const RE2 name(with_word_lists(R"(\b{name_question}\b|^name\b|\bname ?[:?])"));
    static const RE2 any_name(R"((?i)\b(name|nickname|initials)\b)");
    static const RE2 other_name(
        R"(\bfile|\bname (an?|the|one)\b|\b(what|which).* name (of|for)\b)");
    const std::string lowered = lower(text);
    const std::string line = last_line_of(lowered);
    // A bare ">" or "y/n" belongs to the line above it.
    const std::string above(trim(lowered).substr(0, trim(lowered).size() - line.size()));
    const std::string asked = line.size() > 16 ? line : last_line_of(above) + " " + line;
    if (auto pause = pause_at_end(lowered)) {
        pause->restarts = offers_another_game(asked);
        return *pause;
    }

    const auto consent = yes_or_no(question, asked);
    if (const auto menu =
            consent && question.menu.empty() && consent->is_certain && !consent->restarts
                ? std::nullopt
                : way_on(text, question)) {
        return *menu;
    }
    if (consent) {
        return *consent;
    }
    const bool is_name = partial_match(line.size() > 3 ? line : asked, name);
    if ((is_name || (question.menu.empty() && partial_match(question.request, any_name))) &&
        !partial_match(line, other_name)) {
        return {.kind = Kind::name, .reply = "Sam", .is_certain = is_name};
    }
    const bool on_its_line = !text.empty() && !text.ends_with('\n');
    return {on_its_line || contains(line, "?") ? Kind::data : Kind::unspoken};
}

}  // namespace grader::text
