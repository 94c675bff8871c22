#include "grader/kinds/conversation/judge/figures.hpp"

#include <algorithm>
#include <cmath>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/text/tokens.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::conversation {
namespace {

using TokenKind = text::Token::Kind;

bool matches(std::string_view text, const RE2& pattern) {
    return partial_match({text.data(), text.size()}, pattern);
}

/// Where the words between two numbers stop going with the first, and start going with the second.
/// With nothing to part them, they go with both.
std::pair<std::size_t, std::size_t> part_gap(std::string_view gap) {
    static const RE2 last_break(
        text::with_word_lists(R"((?i)^(.*(?:[,;|!)]|\.\s|\b{label_breaks}\b))[^\pL]*\pL)"));
    static const RE2 first_break(
        text::with_word_lists(R"((?i)^(.*?)(?:[,;|!]|\.\s|\b{label_breaks}\b))"));
    static const RE2 leads_on(R"((?i)(?:[:=]|\b(?:is|was))[^\pL]*$)");
    std::string head;
    if (partial_match({gap.data(), gap.size()}, last_break, &head) ||
        partial_match({gap.data(), gap.size()}, first_break, &head)) {
        return {head.size(), head.size()};
    }
    return {matches(gap, leads_on) ? 0 : gap.size(), 0};
}

/// The cells of a table's line.
Strings cells_of(const std::string& line) {
    static const RE2 divider(R"(\s*[|,;\t│]\s*|\s{2,})");
    std::string marked(trim(line));
    RE2::GlobalReplace(&marked, divider, "\n");
    Strings cells = split(marked, '\n');
    std::erase(cells, "");
    return cells;
}

Strings heading_over(const std::string& heading, const std::string& line, std::size_t end) {
    const Strings columns = cells_of(heading);
    if (columns.size() > 1 && columns.size() == cells_of(line).size()) {
        const std::size_t column = cells_of(line.substr(0, end)).size();
        return label_words(columns[std::clamp<std::size_t>(column, 1, columns.size()) - 1]);
    }
    return label_words(line).empty() ? label_words(heading) : Strings{};
}

Figure figure_at(std::string_view line, const text::Token& token) {
    static const RE2 money_before(
        text::with_word_lists(R"((?i)(?:\p{Sc}|\b{currency_words}\.?)\s*$)"));
    static const RE2 money_after(text::with_word_lists(R"((?i)^\s?(?:€|{currency_words}\b))"));
    static const RE2 small_change_after(
        text::with_word_lists(R"((?i)^\s?(?:¢|{small_change_words}\b))"));
    static const RE2 minus_before(R"((?:^|[^\pL\d-])[-−]\p{Sc}\s?$)");
    static const RE2 word_before(R"(\pL$)");
    static const RE2 share_after(R"((?i)^\s?(?:%|per ?cent))");
    static const RE2 limit_before(R"((?i)\d\s*(?:/|[\pL ]*\bout of|of)\s*$)");
    const std::string_view before = line.substr(0, token.begin);
    const std::string_view after = line.substr(token.end);
    Figure figure{parse_number(token.text).value_or(0),
                  token.text.substr(token.text.starts_with('-') ? 1 : 0)};
    if (matches(before, word_before)) {
        figure.value = std::abs(figure.value);
    } else if (matches(before, minus_before)) {
        figure.value = -std::abs(figure.value);
    }
    if (const std::size_t point = figure.text.find('.'); point != std::string::npos) {
        figure.decimals = static_cast<int>(figure.text.size() - point - 1);
    }
    figure.place = token.begin;
    figure.is_money = matches(before, money_before) || matches(after, money_after);
    figure.is_small_change = matches(after, small_change_after);
    figure.is_share = matches(after, share_after);
    figure.is_limit = matches(before, limit_before);
    return figure;
}

std::optional<std::size_t> spelt_number(const std::string& word) {
    for (const Strings* list :
         {&text::word_list("number_words"), &text::word_list("ordinal_words")}) {
        if (const auto found = std::ranges::find(*list, word); found != list->end()) {
            return found - list->begin();
        }
    }
    return std::nullopt;
}

/// Lives may be drawn as hearts, or counted as "2/6 mistakes".
std::optional<Figure> lives_on(const std::string& line, const std::vector<Figure>& figures) {
    static const RE2 heart("♥|❤|💖|💗|💙|💚|💛|💜|🧡|<3");
    std::string rest = line;
    double left = RE2::GlobalReplace(&rest, heart, "");
    if (figures.size() == 2 && figures.back().is_limit && counts_losses(figures.front())) {
        left = figures.back().value - figures.front().value;
    } else if (left == 0 || (!figures.empty() && !contains(line, "<3"))) {
        return std::nullopt;
    }
    return Figure{.value = left, .text = format_number(left), .beside = {"lives"}};
}

std::vector<Figure> figures_on(const std::string& line, const std::string& heading,
                               text::Tokens tokens) {
    static const RE2 numbered(R"(^\s*[\[(]?\d{1,2}(?:[)\]]\s*|\.\s*)\pL)");
    std::vector<Figure> spelt;
    for (const text::Token& token : tokens) {
        if (const auto number = spelt_number(token.text)) {
            spelt.push_back({.value = static_cast<double>(*number),
                             .text = token.text,
                             .place = token.begin,
                             .beside = label_words(line),
                             .is_second_reading = true});
        }
    }
    std::erase_if(tokens, [](const text::Token& token) { return token.kind != TokenKind::number; });
    if (!tokens.empty() && matches(line, numbered)) {
        tokens.erase(tokens.begin());
    }
    std::vector<Figure> figures;
    for (const text::Token& token : tokens) {
        figures.push_back(figure_at(line, token));
        figures.back().above = heading_over(heading, line, token.end);
    }
    // A share or a limit keeps no words from its neighbours: "Group (10%) saves 3.63".
    const auto divides = [&](std::size_t at) {
        return !figures[at].is_share && !figures[at].is_limit;
    };
    for (std::size_t at = 0; at < figures.size(); ++at) {
        std::size_t from = 0;
        std::size_t to = line.size();
        for (std::size_t other = 0; other < figures.size() && to == line.size(); ++other) {
            const std::size_t start = tokens[std::min(at, other)].end;
            const std::size_t end = tokens[std::max(at, other)].begin;
            if (other != at && divides(other) && (other > at || at - other <= 3)) {
                const auto [first, second] = part_gap(line.substr(start, end - start));
                (other < at ? from : to) = start + (other < at ? second : first);
            }
        }
        Strings& words = figures[at].beside = label_words(line.substr(from, to - from));
        if (at + 1 < figures.size() && figures[at + 1].is_limit && !counts_losses(figures[at]) &&
            std::ranges::none_of(
                words, [](auto& word) { return text::is_listed(word, "progress_words"); })) {
            words.emplace_back("score");
        }
    }
    if (const auto lives = lives_on(line, figures)) {
        figures.resize(contains(line, "<3") ? 0 : figures.size());
        figures.push_back(*lives);
        figures.back().is_second_reading = figures.size() > 1;
    }
    figures.insert(figures.end(), spelt.begin(), spelt.end());
    return figures;
}

}  // namespace

bool counts_losses(const Figure& figure) {
    return std::ranges::any_of(figure.beside,
                               [](auto& word) { return text::is_listed(word, "losses"); });
}

Strings label_words(std::string_view text) {
    Strings words;
    const text::Tokens tokens = text::reduce(text);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].kind == TokenKind::word) {
            words.push_back(tokens[at].text);
        } else if (tokens[at].text == "%") {
            words.push_back(at > 0 && tokens[at - 1].kind == TokenKind::number
                                ? tokens[at - 1].text + "%"
                                : "percent");
        }
    }
    return words;
}

std::vector<Figure> read_figures(const Strings& lines, bool commas_part) {
    std::vector<Figure> all;
    std::string heading;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const std::string& line = lines[at];
        text::Tokens usual = text::reduce_with_thousands(line);
        text::Tokens other = text::reduce(line);
        if (commas_part) {
            std::swap(usual, other);
        }
        std::vector<Figure> figures = figures_on(line, heading, usual);
        // The 0 of "Days below 0" is part of a heading.
        static const RE2 threshold(text::with_word_lists(R"((?i)(?:\b{thresholds}|[<>]=?)\s*$)"));
        const auto is_wording = [&](const Figure& figure) {
            return figure.is_second_reading || matches(line.substr(0, figure.place), threshold);
        };
        if (std::ranges::all_of(figures, is_wording) && !label_words(line).empty()) {
            heading = line;
        }
        for (Figure& figure :
             usual == other ? std::vector<Figure>{} : figures_on(line, heading, other)) {
            figure.is_second_reading = true;
            figures.push_back(std::move(figure));
        }
        for (Figure& figure : figures) {
            figure.line = at;
            all.push_back(std::move(figure));
        }
    }
    return all;
}

}  // namespace grader::check::conversation
