#include "grader/gradebook/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/intake/name_words.hpp"

namespace grader::gradebook {
namespace {

using intake::Register;
using intake::Row;
using intake::Table;
using Columns = std::vector<std::size_t>;

/// How each platform ends the heading of a column that it will take marks from.
const RE2& platform_ending() {
    static const RE2 ending(R"((?i)\s*((?:\[[^\]]*\])?\s*\|\s*\d+)"  // Blackboard
                            R"(|\bPoints Grade(?:\s*<.*>)?)"         // Brightspace
                            R"(|\(Real\))"                           // Moodle's gradebook
                            R"(|\(\d+\))$)");                        // Canvas
    return ending;
}

std::string title_in(std::string heading) {
    RE2::Replace(&heading, platform_ending(), "");
    return heading.starts_with("Assignment: ") ? heading.substr(heading.find(' ') + 1) : heading;
}

const Row* points_possible(const Table& table) {
    const auto top = std::span(table.rows).first(std::min<std::size_t>(table.rows.size(), 3));
    const auto row = std::ranges::find_if(top, [](const Row& candidate) {
        return std::ranges::any_of(candidate.cells, [](const std::string& cell) {
            return lower(cell) == "points possible" || lower(cell) == "points";
        });
    });
    return row == top.end() ? nullptr : &*row;
}

/// Whether it says who a student is, or is worked out by the platform.
bool is_closed(const Register& book, std::size_t column) {
    static const RE2 calculated(R"((?i)\[[^\]]*: up to | total \(Real\)$|^End-of-Line Indicator$)");
    const Row* points = points_possible(book.table);
    return std::ranges::count(book.id_columns, column) > 0 ||
           std::ranges::count(book.name_columns, column) > 0 ||
           partial_match(book.table.header.cells[column], calculated) ||
           (points != nullptr && lower(points->cells[column]) == "(read only)");
}

template <typename Test>
Columns open_columns(const Register& book, Test test) {
    Columns columns;
    for (std::size_t at = 0; at < book.table.header.cells.size(); ++at) {
        const std::string& heading = book.table.header.cells[at];
        if (!heading.empty() && test(heading, at) && !is_closed(book, at)) {
            columns.push_back(at);
        }
    }
    return columns;
}

template <typename Test>
bool all_cells(const Register& book, std::size_t column, Test test) {
    return std::ranges::all_of(
        book.rows, [&](std::size_t row) { return test(book.table.rows[row].cells[column]); });
}

/// In a teacher's own table: those headed as marks, else those with only numbers or nothing.
Columns plain_grade_columns(const Register& book) {
    static const RE2 marks(R"((?i)\b(grade|mark|score|point|result|punkte|bewertung|nota)s?\b)");
    static const RE2 other(
        R"((?i)\b(max\w*|possible|out of|modified|changed|comments?|feedback|notes|remarks?|group)"
        R"(|section|class|form|year|level|status|date|time|handed|submitted|late|availability|access|id)\b)");
    Columns headed = open_columns(book, [](const std::string& heading, std::size_t) {
        return partial_match(heading, marks) && !partial_match(heading, other);
    });
    if (!headed.empty()) {
        return headed;
    }
    const Columns numeric = open_columns(book, [&](const std::string& heading, std::size_t at) {
        return !partial_match(heading, other) && all_cells(book, at, [](const auto& cell) {
            return cell.empty() || cell == "-" || intake::parse_decimal(cell).has_value();
        });
    });
    // A lone full column, such as an age, is not overwritten on a guess.
    const bool full = numeric.size() == 1 &&
                      all_cells(book, numeric[0], [](const auto& cell) { return !cell.empty(); });
    return full ? Columns{} : numeric;
}

Columns named_columns(const Register& book, const std::string& name) {
    const std::string key = intake::heading_key(name);
    Columns found = open_columns(
        book, [&](const std::string& heading, std::size_t) { return heading == trim(name); });
    if (found.empty()) {
        found = open_columns(book, [&](const std::string& heading, std::size_t) {
            return fold_case(heading) == fold_case(name) ||
                   fold_case(title_in(heading)) == fold_case(name);
        });
    }
    if (found.empty()) {
        found = open_columns(book, [&](const std::string& heading, std::size_t) {
            return intake::heading_key(heading) == key ||
                   intake::heading_key(title_in(heading)) == key;
        });
    }
    return found;
}

/// Lists the columns that could be named.
intake::Refusal choice_among(const Table& table, const Columns& columns, intake::Warning::Kind kind,
                             const std::string& problem) {
    Strings headings;
    Strings quoted;
    for (const std::size_t column : columns) {
        headings.push_back(table.header.cells[column]);
        quoted.push_back('"' + shorten(headings.back(), 100) + '"');
    }
    return table.refusal(table.header,
                         problem + (quoted.empty() ? "none" : intake::some_of(quoted, 30)), kind,
                         headings);
}

}  // namespace

Columns find_grade_columns(const Register& book) {
    if (book.worksheet && book.worksheet->grade) {
        return {*book.worksheet->grade};
    }
    const Columns columns = open_columns(book, [](const std::string& heading, std::size_t) {
        return partial_match(heading, platform_ending());
    });
    return columns.empty() ? plain_grade_columns(book) : columns;
}

std::size_t choose_column(const Register& book, const std::string& name) {
    const Table& table = book.table;
    const Columns found = name.empty() ? find_grade_columns(book) : named_columns(book, name);
    if (found.size() == 1) {
        return found.front();
    }
    using enum intake::Warning::Kind;
    if (!found.empty()) {
        throw choice_among(table, found, several_columns, "several columns could take the marks: ");
    }
    throw choice_among(
        table, open_columns(book, [](const std::string&, std::size_t) { return true; }), no_column,
        fmt::format("there is no grade column{}. The columns are: ",
                    name.empty() ? "" : " called \"" + name + '"'));
}

bool is_other_assignment(const std::string& heading, const Strings& titles) {
    static const RE2 number(R"(\d+)");
    const auto words_of = [](std::string title) {
        RE2::GlobalReplace(&title, number, R"( \0 )");
        Strings words = intake::name_words(title);
        std::ranges::sort(words);
        return words;
    };
    const Strings own = words_of(title_in(heading));
    return !titles.empty() && title_in(heading) != heading &&
           std::ranges::none_of(titles, [&](const std::string& title) {
               const Strings words = words_of(title);
               return !words.empty() &&
                      (std::ranges::includes(words, own) || std::ranges::includes(own, words));
           });
}

Strings scale_of(const Register& book, std::size_t column) {
    static const RE2 gap(R"(\s*\n\s*|\s\s+)");
    if (!book.worksheet || !book.worksheet->scale || book.worksheet->grade != column) {
        return {};
    }
    std::string words = book.table.rows[book.rows.front()].cells[*book.worksheet->scale];
    // Moodle puts a line end between them, which its own download may turn into a space.
    const bool has_gaps = RE2::GlobalReplace(&words, gap, "\n") > 0;
    return split(words, has_gaps ? '\n' : ' ');
}

std::optional<double> column_maximum(const Register& book, std::size_t column) {
    static const RE2 in_heading(
        R"((?i)(?:\[[^\]:]*: ?|Max ?Points:|out of |max\.? |/ ?)(\d+(?:[.,]\d+)?))"
        R"((?:[ \])>]|$))");
    const Table& table = book.table;
    std::string number;
    if (book.worksheet && book.worksheet->maximum && book.worksheet->grade == column) {
        for (const Row& row : table.rows) {
            const std::string& cell = row.cells[*book.worksheet->maximum];
            number = intake::parse_decimal(number) ? number : cell;
        }
    } else if (const Row* points = points_possible(table)) {
        number = points->cells[column];
    } else {
        // A platform's own ending outranks a title such as "Quiz 3/4".
        const std::string& heading = table.header.cells[column];
        std::string ending = heading;
        partial_match(heading, platform_ending(), &ending);
        partial_match(ending, in_heading, &number);
    }
    const std::optional<double> maximum = intake::parse_decimal(number);
    return maximum > 0.0 ? maximum : std::nullopt;
}

char decimal_mark(const Table& table) {
    static const RE2 decimal(R"(\d+([.,])\d\d?)");
    std::ptrdiff_t commas = 0;
    for (const Row& row : table.rows) {
        for (const std::string& cell : row.cells) {
            if (char mark = 0; full_match(cell, decimal, &mark)) {
                commas += mark == ',' ? 1 : -1;
            }
        }
    }
    return commas > 0 || (commas == 0 && table.separator == ';') ? ',' : '.';
}

}  // namespace grader::gradebook
