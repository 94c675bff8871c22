#include "grader/authoring/recording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/authoring/yaml_text.hpp"
#include "grader/base/pattern.hpp"
#include "grader/kinds/dialogue/pieces.hpp"
#include "grader/text/prompts.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring {
namespace {

using text::Token;
using text::Tokens;

/// A printed line, and the words and numbers in it that are not the program's own wording.
struct ResultLine {
    std::string text;
    Tokens data;
    Tokens news;  ///< The data, without what only repeats the lines that were just typed.
};

/// A code such as 3e7777 only looks like one.
bool is_number(const Token& token) {
    return token.kind == Token::Kind::number && parse_number(token.text).has_value();
}

auto find_token(const Tokens& tokens, const Token& token) {
    return std::ranges::find_if(
        tokens, [&](const Token& one) { return check::same_word_or_number(one, token); });
}

bool has_token(const Tokens& tokens, const Token& token) {
    return find_token(tokens, token) != tokens.end();
}

/// What was typed since the opening question was last asked, without a choice from its menu.
Tokens just_typed(const Recording& recording, std::size_t turn) {
    Tokens typed;
    for (std::size_t index = 0; index < turn; ++index) {
        const Tokens line = check::reduce_with_thousands(recording.typed[index]);
        const bool opens =
            text::last_line_of(recording.turns[index]) == text::last_line_of(recording.turns[0]);
        if (opens && text::holds(text::reduce(recording.turns[0]), line) &&
            worded_lines(recording.turns[0]).size() > 1) {
            typed.clear();
        } else {
            typed.insert(typed.end(), line.begin(), line.end());
        }
    }
    return typed;
}

ResultLine read_result(const Recording& recording, std::string text, Tokens echoes) {
    static const RE2 place_in_list(R"(^\d{1,3}[.)]\s+)");
    RE2::Replace(&text, place_in_list, "");
    const Tokens given = text::reduce(join(recording.typed, "\n") + "\n" + recording.data);
    const Tokens tokens = check::reduce_with_thousands(text);
    ResultLine line{text};
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        const bool was_given =
            token.kind == Token::Kind::word && token.text.size() > 1 && has_token(given, token);
        // A lone number is a result even if the source happens to hold it.
        if (recording.own_words.has(tokens, index) && !was_given &&
            !(is_number(token) && tokens.size() == 1)) {
            continue;
        }
        line.data.push_back(token);
        if (const auto echo = find_token(echoes, token); echo != echoes.end()) {
            echoes.erase(echo);
        } else {
            line.news.push_back(token);
        }
    }
    return line;
}

/// A greeting, a farewell or a "done", which tells nothing of whether the work is right.
bool is_chatter(const ResultLine& line) {
    static const RE2 chatter(text::with_word_lists(R"((?i)\b({courtesies}|have a \w+ day)\b)"));
    static const RE2 denial(text::with_word_lists(R"((?i)\b{nothing_done}\b|n't)"));
    return line.news.empty() && partial_match(line.text, chatter) &&
           !partial_match(line.text, denial);
}

/// Any number that rounds to the one shown will do.
std::string number_piece(const std::string& text) {
    constexpr int most_chosen_decimals = 4;
    const double value = parse_number(text).value_or(0);
    if (contains(text, "e")) {
        return fmt::format("{{value: {}, within: 0.5%}}", text);
    }
    if (!contains(text, ".")) {
        return text;
    }
    auto decimals = static_cast<int>(text.size() - text.find('.') - 1);
    if (decimals > most_chosen_decimals && value != 0) {
        // Nobody chose these digits, so a student may round to two places, or three figures.
        decimals =
            std::clamp(2 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 2, decimals);
        const double half = 0.5 * std::pow(10.0, -decimals);
        return fmt::format("{{value: {:.{}f}, within: {:.{}f}}}", value, decimals + 2, half * 1.2,
                           decimals + 1);
    }
    return fmt::format("{{value: {}, within: 0.{}5}}", text,
                       std::string(static_cast<std::size_t>(decimals), '0'));
}

std::string step_for(const std::string& line, const Tokens& tokens) {
    Strings pieces;
    for (const Token& token : tokens) {
        pieces.push_back(is_number(token)
                             ? number_piece(token.text)
                             : scalar(line.substr(token.begin, token.end - token.begin)));
    }
    if (pieces.size() > 1) {
        return "line: [" + join(pieces, ", ") + "]";
    }
    return (is_number(tokens.front()) ? "number: " : "expect: ") + pieces.front();
}

/// When the program picks one record out of its data, the name says which. Students may leave
/// out the figures that are stored beside it.
void keep_only_name(const Recording& recording, ResultLine& line) {
    const Tokens stored = text::reduce(recording.data);
    if (!recording.typed.empty() && lines_of(recording.data).size() > 1 &&
        !std::ranges::all_of(line.news, is_number) &&
        std::ranges::all_of(line.news, [&](const Token& one) { return has_token(stored, one); })) {
        std::erase_if(line.news, is_number);
    }
}

}  // namespace

Strings worded_lines(const std::string& turn) {
    Strings lines;
    for (std::string& line : lines_of(turn)) {
        if (const text::Prompt pause = text::read_prompt(line);
            pause.is_pause() && !pause.is_a_choice) {
            line.resize(pause.begin);
        }
        if (std::ranges::any_of(text::reduce(line), [](const Token& token) {
                return token.kind != Token::Kind::symbol;
            })) {
            lines.emplace_back(trim(line));
        }
    }
    return lines;
}

Strings answering_lines(const Recording& recording, std::size_t turn) {
    if (turn == 0 && !(recording.typed.empty() && recording.exit_status)) {
        return {};
    }
    std::string text = recording.turns[turn];
    const bool waits = turn < recording.typed.size() || !recording.exit_status;
    if (waits) {
        text.erase(text.rfind('\n') + 1);
    }
    Strings lines = worded_lines(text);
    static const RE2 question(
        text::with_word_lists(R"((?i)[:?>]$|^(please )?{question_openers}\b)"));
    if (waits && text == recording.turns[turn] && !lines.empty() &&
        partial_match(lines.back(), question) && !text::is_plain_refusal(lines.back())) {
        lines.pop_back();
    }
    const Strings menu = turn == 0 ? Strings{} : worded_lines(recording.turns.front());
    std::erase_if(lines, [&](const std::string& line) {
        return std::ranges::count(menu, line) > 0 || text::read_prompt(line).is_pause();
    });
    return lines;
}

bool is_refusal(const Recording& recording, std::size_t turn) {
    const Strings lines = answering_lines(recording, turn);
    return turn > 0 && lines.size() <= 2 && std::ranges::any_of(lines, text::is_plain_refusal);
}

Strings result_steps(const Recording& recording, std::size_t turn) {
    const Tokens echoes = just_typed(recording, turn);
    std::vector<ResultLine> lines;
    for (const std::string& text : answering_lines(recording, turn)) {
        lines.push_back(read_result(recording, text, echoes));
    }
    const auto has_news = [](const ResultLine& line) { return !line.news.empty(); };
    // Wording above the results is their heading.
    const auto first_result = std::ranges::find_if(lines, has_news);
    if (first_result != lines.end()) {
        lines.erase(lines.begin(), first_result);
    }
    std::erase_if(lines, is_chatter);
    if (lines.size() == 1 && lines.front().news.size() == lines.front().data.size()) {
        keep_only_name(recording, lines.front());
    }
    Strings steps;
    for (const ResultLine& line : lines) {
        // With several to choose from, an echo is a result: the largest, say.
        const Tokens& pieces = has_news(line) || echoes.size() < 2 ? line.news : line.data;
        if (!pieces.empty()) {
            steps.push_back(step_for(line.text, pieces));
        } else if (!line.text.ends_with(':') && !text::reduce(line.text).empty()) {
            steps.push_back("expect: " + scalar(line.text));
        }
    }
    return steps;
}

}  // namespace grader::authoring
