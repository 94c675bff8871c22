#include "grader/kinds/conversation/judge/shown.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/base/hash.hpp"
#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/needs.hpp"
#include "grader/text/menus.hpp"
#include "grader/text/tokens.hpp"

namespace grader::check::conversation {
namespace {

/// No person would read more than this for one answer.
constexpr std::size_t most_lines_read = 600;
constexpr std::size_t longest_line_read = 2000;

Shown blank_for(const Played& played, const Files& data) {
    Shown shown{&played};
    for (const File& file : data) {
        shown.data.add(file.content);
        shown.data_lines = std::max(shown.data_lines, lines_of(file.content).size());
        Contents first;
        first.add(file.content.substr(0, file.content.find('\n')));
        if (first.numbers.empty() && !shown.data.numbers.empty()) {
            shown.data.headings.merge(first.words);
        }
    }
    for (const Exchange& exchange : played.exchanges) {
        shown.data.add(exchange.value);
    }
    return shown;
}

void add_lines(Shown& shown, const std::string& text, std::size_t turn) {
    for (const std::string& line : lines_of(text)) {
        shown.is_cut = shown.is_cut || trim(line).size() > longest_line_read ||
                       shown.lines.size() == most_lines_read;
        if (shown.lines.size() < most_lines_read) {
            const std::string kept = valid_utf8(trim(line).substr(0, longest_line_read));
            shown.lines.push_back({kept, label_words(kept), turn});
        }
    }
}

std::set<std::string> trimmed_lines(const std::string& text) {
    std::set<std::string> lines;
    for (const std::string& line : lines_of(text)) {
        lines.emplace(trim(line));
    }
    return lines;
}

void add_figures(Shown& shown, bool commas_part) {
    static const RE2 menu_entry(R"(^\W*\d{1,2}\b\D*$)");
    Strings texts;
    for (const Shown::Line& line : shown.lines) {
        texts.push_back(line.is_standing && full_match(line.text, menu_entry) ? "" : line.text);
    }
    shown.figures = read_figures(texts, commas_part);
}

/// "Sam has 2" gives the player's figure, if that name was typed in passing.
void label_by_name(Shown& shown) {
    const Played& played = *shown.played;
    const Strings values = played.typed();
    for (const Utterance& one : played.record) {
        const std::string name = lower(one.text);
        if (!one.typed || name.size() < 3 || is_among(one.text, values)) {
            continue;
        }
        for (Figure& figure : shown.figures) {
            if (is_among(name, figure.beside)) {
                figure.beside.emplace_back("player");
            }
        }
    }
}

/// Whether `fine` rounds to `coarse`, which has so many decimals. A half may go either way.
bool rounds_to(double fine, double coarse, int decimals) {
    return std::abs(fine - coarse) <= 0.5 * std::pow(10.0, -decimals) * (1 + 1e-6);
}

}  // namespace

void Contents::add(std::string_view text) {
    // Neither `\n` nor the `f` of `f'…'` is part of the word that follows.
    static const RE2 lead_in(R"(\\[nt]|\\(?:033|x1b|u001[bB]|e)\[[\d;]*m|\b[fFrR]{1,2}')");
    std::string plain = valid_utf8(text);
    multiplies = multiplies || plain.find_first_of("*/") != std::string::npos;
    RE2::GlobalReplace(&plain, lead_in, " ");
    for (const text::Token& token : text::reduce(plain)) {
        if (token.kind == text::Token::Kind::word) {
            words.insert(token.text);
        } else if (const auto number = parse_number(token.text)) {
            numbers.insert(std::abs(*number));
        }
    }
}

Shown Shown::on_screen(const Played& played, const Files& data, std::size_t first_turn,
                       std::size_t last_turn) {
    Shown shown = blank_for(played, data);
    const std::set<std::string> opening = trimmed_lines(played.opening);
    if (first_turn == 0) {
        add_lines(shown, played.opening, 0);
    }
    for (std::size_t turn = std::max<std::size_t>(first_turn, 1);
         turn <= std::min(last_turn, played.exchanges.size()); ++turn) {
        const Exchange& exchange = played.exchanges[turn - 1];
        const std::set<std::string> said = trimmed_lines(exchange.said);
        // Only a question about something else is sure to hold no answer.
        const bool moves_on =
            turn < played.exchanges.size() && played.exchanges[turn].input != exchange.input;
        const std::size_t start = shown.lines.size();
        add_lines(shown, exchange.reply, turn);
        for (std::size_t at = start; at < shown.lines.size(); ++at) {
            Line& line = shown.lines[at];
            line.is_question = moves_on && !said.contains(line.text) &&
                               contains(played.exchanges[turn].prompt, line.text);
            // Nor are the options of a quiz's next question.
            const std::size_t mark = line.text.find('?');
            line.is_question =
                line.is_question || (at + 1 == shown.lines.size() && mark != std::string::npos &&
                                     text::entries_on(line.text.substr(mark)).size() > 1);
            line.is_standing = line.is_question || opening.contains(line.text);
        }
    }
    add_figures(shown, false);
    label_by_name(shown);
    return shown;
}

Shown Shown::in_file(const Played& played, const Files& data, const File& file) {
    Shown shown = blank_for(played, data);
    shown.subject = "`" + file.path + "`";
    shown.is_file = true;
    add_lines(shown, file.content, 0);
    add_figures(shown, true);
    return shown;
}

bool Shown::is_echo(const Figure& figure) const {
    return !figure.is_money && std::ranges::any_of(played->exchanges, [&](const Exchange& one) {
        return one.value == figure.text;
    });
}

bool Shown::is_news(const Figure& figure) const {
    return !is_echo(figure) && !lines[figure.line].is_standing && !figure.is_limit &&
           !figure.is_second_reading;
}

bool Shown::is_telling(const Figure& figure) const {
    constexpr double largest_count = 12;
    const double size = std::abs(figure.value);
    return !lines[figure.line].is_standing && !data.numbers.contains(size) &&
           (size > largest_count || size != std::floor(size) || (size > 0 && figure.is_money));
}

bool Shown::cannot_write(const std::string& text) const {
    return code != nullptr && !code->empty() &&
           std::ranges::any_of(label_words(text), [&](const std::string& word) {
               return !code->words.contains(word) && !data.words.contains(word);
           });
}

std::string Shown::excerpt() const {
    Strings kept;
    for (const Line& line : lines) {
        if (!line.is_standing && !line.text.empty()) {
            kept.push_back(line.text);
        }
    }
    return shorten(join(kept, "\n"), 1000);
}

std::string Shown::wording_of(std::size_t line) const {
    return without_numbers(lines[line].text);
}

Finding Shown::no(const std::string& message, std::string expected, std::string seen,
                  Fault fault) const {
    Evidence evidence{.message = subject + " " + message,
                      .expected = std::move(expected),
                      .seen = std::move(seen)};
    if (message.starts_with("does not show") && fault.kind != Fault::Kind::absent &&
        !is_cut_short && !evidence.expected.empty() && !evidence.seen.empty() &&
        !played->exchanges.empty()) {
        fault.example = std::string(not_shown_prefix) +
                        fingerprint(played->exchanges.back().value + "\n" + evidence.expected);
    }
    if (is_cut_short && !played->untyped.empty()) {
        evidence.message += fmt::format(" It never asked for the {} `{}`.",
                                        replace_all(played->untyped.front().first, "_", " "),
                                        played->untyped.front().second);
    }
    const Finding finding = played->no(std::move(evidence), std::move(fault));
    if (is_cut && !played->mishap) {
        return finding.in_doubt("There was too much to read, so your teacher will look.");
    }
    return is_file && !played->stopped() && !played->mishap
               ? finding.in_doubt("It had not ended and may save later, so your teacher will look.")
               : finding;
}

Finding Shown::ask(const std::string& message, const std::string& question, std::string expected,
                   std::string seen) const {
    return played->cannot_tell({.message = subject + " " + message + " " + question,
                                .expected = std::move(expected),
                                .seen = std::move(seen)});
}

std::string without_numbers(std::string text) {
    static const RE2 number(R"(\d+(?:[.,]\d+)*)");
    RE2::GlobalReplace(&text, number, "#");
    return shorten(text, 400);
}

Match Amount::match(const Figure& figure) const {
    const auto is_right = [&](double seen) {
        if (within && within->allows(seen, value)) {
            return true;
        }
        return text::near_enough(seen, value, 1e-9 * std::max(1.0, std::abs(value))) ||
               (figure.decimals > 0 && rounds_to(value, seen, figure.decimals)) ||
               (decimals > 0 && rounds_to(seen, value, decimals));
    };
    // "£1.35" is 135 pence, and "135p" is 1.35 pounds.
    const bool is_in_other_unit = figure.is_small_change
                                      ? text::near_enough(figure.value, 100 * value, 1e-6)
                                      : figure.is_money && figure.decimals > 0 && decimals == 0 &&
                                            text::near_enough(100 * figure.value, value, 1e-6);
    if (is_right(figure.value) || is_in_other_unit) {
        return Match::yes;
    }
    const bool is_bare_hundredth =
        figure.decimals == 2 && text::near_enough(100 * figure.value, value, 1e-6);
    return is_right(-figure.value) || is_bare_hundredth ||
                   (!within && std::round(value) == figure.value)
               ? Match::nearly
               : Match::no;
}

}  // namespace grader::check::conversation
