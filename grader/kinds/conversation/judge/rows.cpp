#include "grader/kinds/conversation/judge/rows.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/check/wording.hpp"

namespace grader::check::conversation {
namespace {

/// A line, and a byte in it.
using Spot = std::pair<std::size_t, std::size_t>;
using Spots = std::vector<Spot>;

constexpr std::size_t longest_record = 8;

Spots spots_of(const Shown& shown, const Cell& cell, Match least = Match::yes) {
    Spots spots;
    for (const Figure& figure : shown.figures) {
        if (cell.amount && cell.amount->match(figure) >= least) {
            spots.emplace_back(figure.line, figure.place);
        }
    }
    for (std::size_t line = 0; line < shown.lines.size(); ++line) {
        for (const std::size_t place : cell.places_in(shown.lines[line].text)) {
            spots.emplace_back(line, place);
        }
    }
    std::ranges::sort(spots);
    return spots;
}

/// A row may also ask for its place in a numbered list.
Spots spots_in_rows(const Shown& shown, const Cell& cell, Match least = Match::yes) {
    Spots spots = spots_of(shown, cell, least);
    for (std::size_t line = 0; cell.amount && line < shown.lines.size(); ++line) {
        const std::string& written = shown.lines[line].text;
        if (written.starts_with(cell.text + ". ") || written.starts_with(cell.text + ")") ||
            written.starts_with("[" + cell.text + "]") ||
            written.starts_with("(" + cell.text + ")")) {
            spots.emplace_back(line, 0);
        }
    }
    std::ranges::sort(spots);
    return spots;
}

/// How far a record reaches from its first cell.
enum class Layout { line, onward, backward };

/// From the first spot up to the second. It stops short of the other rows' first cells.
std::pair<Spot, Spot> record_at(const Shown& shown, Spot key, const Spots& others, Layout layout) {
    const auto next = std::ranges::upper_bound(others, key);
    const Spot after = next == others.end() ? Spot{shown.lines.size(), 0} : *next;
    const Spot before = next == others.begin() ? Spot{0, 0} : *std::prev(next);
    const Spot line_start{key.first, 0};
    const Spot line_end{key.first + 1, 0};
    const bool is_alone = after >= line_end && (next == others.begin() || before < line_start);
    if (layout == Layout::line) {
        return is_alone ? std::pair(line_start, line_end) : std::pair(key, key);
    }
    if (layout == Layout::onward) {
        const Spot end = after >= line_end ? Spot{after.first, 0} : after;
        return {is_alone ? line_start : key, std::min(end, {key.first + longest_record, 0})};
    }
    const Spot start =
        before < line_start && next != others.begin() ? Spot{before.first + 1, 0} : before;
    return {std::max(start, {key.first - std::min(key.first, longest_record), 0}),
            is_alone ? line_end : Spot{key.first, key.second + 1}};
}

/// The first of the rows that is not there, if they are laid out so.
std::size_t rows_found(const Shown& shown, const std::vector<Cells>& rows, Layout layout,
                       Match least) {
    std::vector<Spots> keys;
    keys.reserve(rows.size());
    for (const Cells& row : rows) {
        keys.push_back(spots_in_rows(shown, row.front()));
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
        Spots others;
        for (std::size_t other = 0; other < rows.size(); ++other) {
            if (keys[other] != keys[index]) {
                others.insert(others.end(), keys[other].begin(), keys[other].end());
            }
        }
        std::ranges::sort(others);
        std::vector<Spots> cells;
        for (const Cell& cell : rows[index]) {
            cells.push_back(spots_in_rows(shown, cell, least));
        }
        const auto is_whole = [&](Spot key) {
            const auto record = record_at(shown, key, others, layout);
            return std::ranges::all_of(cells, [&](const Spots& spots) {
                const auto first = std::ranges::lower_bound(spots, record.first);
                return first != spots.end() && *first < record.second;
            });
        };
        if (std::ranges::none_of(keys[index], is_whole)) {
            return index;
        }
    }
    return rows.size();
}

/// A record of several lines may start with any of its cells, so each column that tells the rows
/// apart is tried as the first.
std::size_t most_rows_found(const Shown& shown, const std::vector<Cells>& rows, Match least) {
    std::size_t most = 0;
    for (std::size_t column = 0; column < rows.front().size() && most < rows.size(); ++column) {
        std::vector<Cells> turned = rows;
        std::set<std::string> keys;
        for (Cells& row : turned) {
            if (column < row.size()) {
                std::swap(row.front(), row[column]);
                keys.insert(row.front().text);
            }
        }
        for (const Layout layout : {Layout::line, Layout::onward, Layout::backward}) {
            if (most < rows.size() && (column == 0 || keys.size() == rows.size())) {
                most = std::max(most, rows_found(shown, turned, layout, least));
            }
        }
    }
    return most;
}

std::string listed(const Cells& cells) {
    Strings texts;
    std::ranges::transform(cells, std::back_inserter(texts), &Cell::text);
    return join(texts, ", ");
}

}  // namespace

Finding shows_rows(const Shown& shown, std::vector<Cells> rows) {
    for (Cells& row : rows) {
        std::ranges::for_each(row, [&](Cell& cell) { cell = cell.as_spelt_in(shown); });
    }
    const std::size_t found = most_rows_found(shown, rows, Match::yes);
    if (found == rows.size()) {
        return shown.played->yes(listed(rows.front()));
    }
    const Cells& row = rows[found];
    const Spots keys = spots_of(shown, row.front());
    const std::string message = "does not show " + in_quotes(listed(row)) + " together.";
    if (keys.empty()) {
        return shown.no(message, listed(row), shown.excerpt());
    }
    // A table on its side, or parallel lists: each column is there, in the order of the names.
    const bool is_all_there = std::ranges::all_of(rows, [&](const Cells& one) {
        return std::ranges::all_of(one, [&](auto& cell) { return !spots_of(shown, cell).empty(); });
    });
    const bool is_plain =
        row.size() > 1 && std::ranges::count(shown.figures, keys.front().first, &Figure::line) > 0;
    if ((is_all_there && !is_plain) || most_rows_found(shown, rows, Match::nearly) == rows.size()) {
        return shown.ask(message, "Your teacher will say whether its layout will do.", listed(row),
                         shown.excerpt());
    }
    return shown.no(message, listed(row), shown.lines[keys.front().first].text,
                    Fault::wrong("rows"));
}

Finding shows_in_order(const Shown& shown, const Cells& items) {
    std::vector<std::pair<Spot, std::string>> all;
    Strings wanted;
    for (const Cell& item : items) {
        const Spots spots = spots_of(shown, item.as_spelt_in(shown));
        if (spots.empty()) {
            return shown.no("does not show " + in_quotes(item.text) + ".", listed(items),
                            shown.excerpt());
        }
        for (const Spot& spot : is_among(item.text, wanted) ? Spots{} : spots) {
            all.emplace_back(spot, item.text);
        }
        wanted.push_back(item.text);
    }
    std::ranges::sort(all);
    Strings seen;
    std::ranges::transform(all, std::back_inserter(seen), [](auto& one) { return one.second; });
    // They must follow each other directly: two unsorted lists hold many orders between them.
    Strings plain_seen = seen;
    Strings plain_wanted = wanted;
    plain_seen.erase(std::unique(plain_seen.begin(), plain_seen.end()), plain_seen.end());
    plain_wanted.erase(std::unique(plain_wanted.begin(), plain_wanted.end()), plain_wanted.end());
    const auto length = std::ssize(plain_wanted);
    if (std::ssize(plain_seen) % length == 0 &&
        std::equal(plain_seen.begin() + length, plain_seen.end(), plain_seen.begin())) {
        plain_seen.resize(plain_wanted.size());  // One list, shown again.
    }
    auto next = wanted.begin();
    for (const std::string& item : seen) {
        next += next != wanted.end() && *next == item ? 1 : 0;
    }
    if (next == wanted.end() &&
        std::search(plain_seen.begin(), plain_seen.end(), plain_wanted.begin(),
                    plain_wanted.end()) != plain_seen.end()) {
        return shown.played->yes(listed(items));
    }
    const std::string message = "does not show these in order: " + listed(items) + ".";
    return next == wanted.end() && items.front().amount
               ? shown.ask(message, "Your teacher will say whether other numbers hide the order.",
                           listed(items), shown.excerpt())
               : shown.no(message, listed(items), shown.excerpt(), Fault::wrong("order"));
}

std::vector<Strings> data_rows(const Shown& shown) {
    std::vector<Strings> rows;
    for (std::size_t at = 0; at < shown.lines.size(); ++at) {
        Strings row;
        for (const std::string& word : shown.lines[at].words) {
            if (shown.data.words.contains(word) && !shown.data.headings.contains(word)) {
                row.push_back(word);
            }
        }
        if (row.empty() || shown.lines[at].is_standing) {
            continue;
        }
        for (const Figure& figure : shown.figures) {
            if (figure.line == at && !figure.is_second_reading) {
                row.push_back((figure.value < 0 ? "-" : "") + figure.text);
            }
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

}  // namespace grader::check::conversation
