#include "grader/intake/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "grader/base/encoding.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/csv.hpp"
#include "grader/intake/documents/xlsx.hpp"
#include "grader/intake/name_words.hpp"

namespace grader::intake {
namespace {

constexpr std::size_t largest_table = std::size_t{32} << 20U;
constexpr std::size_t most_rows = 100'000;
constexpr std::size_t most_cells = 5'000'000;
constexpr std::size_t rows_to_find_header = 30;

bool is_wide(const std::string& encoding) {
    return encoding.starts_with("UTF-16") || encoding.starts_with("UTF-32");
}

std::string decode_cell(const std::string& cell, const std::string& encoding) {
    if (std::ranges::all_of(cell, [](char byte) { return byte >= ' ' && byte <= '~'; })) {
        return cell;
    }
    const std::string text =
        encoding.starts_with("UTF-") ? valid_utf8(cell) : convert_encoding(cell, encoding, "UTF-8");
    return std::string(trim(replace_all(text, "\u00A0", " ")));
}

struct HeaderGuess {
    std::size_t reading = 0;
    std::size_t row = 0;
    /// Known headings; later rows of the same width; cells that are filled.
    std::tuple<std::size_t, bool, std::size_t> merit;
};

/// `readings` are a workbook's sheets, or a text's rows by each separator.
HeaderGuess guess_header(const std::vector<std::vector<Row>>& readings, const Table& table,
                         const Strings& headings) {
    std::set<std::string> known;
    for (const std::string& heading : headings) {
        known.insert(heading_key(heading));
    }
    HeaderGuess best;
    for (std::size_t reading = 0; reading < readings.size(); ++reading) {
        const std::vector<Row>& rows = readings[reading];
        for (std::size_t at = 0; at < std::min(rows.size(), rows_to_find_header); ++at) {
            std::size_t named = 0;
            std::size_t filled = 0;
            for (const std::string& cell : rows[at].cells) {
                const bool could_be = !cell.empty() && cell.size() < 100 && filled < 1000;
                named += could_be ? known.count(heading_key(decode_cell(cell, table.encoding))) : 0;
                filled += cell.empty() ? 0 : 1;
            }
            const bool fits = filled > 1 && rows[std::min(at + 1, rows.size() - 1)].cells.size() ==
                                                rows[at].cells.size();
            if (const std::tuple merit{named, fits, filled}; merit > best.merit) {
                best = {reading, at, merit};
            }
        }
        // Of several sheets, the first that has a known heading is meant.
        if (table.sheet && std::get<0>(best.merit) > 0) {
            break;
        }
    }
    return best;
}

/// The rows from the header on.
std::vector<Row> rows_of_workbook(std::string_view bytes, Table& table, const Strings& headings) {
    table.encoding = "UTF-8";
    table.sheet = 0;
    auto sheets = read_sheets(bytes, table.source, most_cells);
    const HeaderGuess guess = guess_header(sheets, table, headings);
    table.sheet = guess.reading;
    std::vector<Row>& rows = sheets[guess.reading];
    rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(guess.row));
    return std::move(rows);
}

std::vector<Row> rows_of_csv(std::string_view bytes, Table& table, const Strings& headings) {
    constexpr std::string_view separators = ",;\t|";
    if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
        throw Refusal(table.source,
                      "this is an old or an encrypted workbook; save the sheet as CSV or .xlsx");
    }
    table.encoding = detect_encoding(bytes);
    if (table.encoding.empty()) {
        throw Refusal(table.source, "this is not a text file; save the table as CSV");
    }
    table.text = is_wide(table.encoding) ? convert_encoding(bytes, table.encoding, "UTF-8")
                                         : std::string(bytes);
    std::vector<std::vector<Row>> readings;
    for (const char separator : separators) {
        readings.push_back(split_csv(table.text, separator, rows_to_find_header).rows);
    }
    const HeaderGuess guess = guess_header(readings, table, headings);
    table.separator = separators[guess.reading];
    CsvRows csv = split_csv(table.text, table.separator, most_rows + guess.row + 1);
    if (csv.unclosed_line != 0) {
        throw table.refusal({csv.unclosed_line},
                            "a quotation mark opens here and never closes; mend this row");
    }
    if (table.text.find_first_not_of(",;| \t\r\n") == std::string::npos) {
        return {};
    }
    csv.rows.erase(csv.rows.begin(), csv.rows.begin() + static_cast<std::ptrdiff_t>(guess.row));
    return std::move(csv.rows);
}

}  // namespace

std::string heading_key(std::string_view heading) {
    return join(name_words(heading), "");
}

std::optional<std::size_t> Table::column(const Strings& headings) const {
    Strings keys;
    std::ranges::transform(header.cells, std::back_inserter(keys), heading_key);
    for (const std::string& heading : headings) {
        if (const auto found = std::ranges::find(keys, heading_key(heading)); found != keys.end()) {
            return found - keys.begin();
        }
    }
    return std::nullopt;
}

Refusal Table::refusal(const Row& row, std::string message, Warning::Kind kind,
                       Strings about) const {
    return {source, row.line, {kind, std::move(message), std::move(about)}};
}

std::string Table::with_cells(std::size_t column,
                              const std::map<std::size_t, std::string>& by_row) const {
    std::string changed;
    std::size_t copied = 0;
    for (const auto& [position, value] : by_row) {
        const Row& row = rows.at(position);
        const bool present = column < row.ends.size();
        const std::size_t end = present ? row.ends[column] : row.ends.back();
        const std::size_t start = !present     ? end
                                  : column > 0 ? row.ends[column - 1] + 1
                                               : row.start;
        const bool quoted = (start < end && text[start] == '"') ||
                            value.find_first_of(std::string{separator, '"'}) != text.npos;
        changed.append(text, copied, start - copied);
        changed.append(present ? 0 : column + 1 - row.ends.size(), separator);
        const std::string cell = quoted ? '"' + replace_all(value, "\"", "\"\"") + '"' : value;
        changed += encoding.starts_with("UTF-") ? cell : convert_encoding(cell, "UTF-8", encoding);
        copied = end;
    }
    changed.append(text, copied);
    return is_wide(encoding) ? convert_encoding(changed, "UTF-8", encoding) : changed;
}

std::string read_table_file(const fs::path& path) {
    return read_file(path, largest_table);
}

Table read_table(const fs::path& path, const Strings& headings) {
    return parse_table(read_table_file(path), path.string(), headings);
}

Table parse_table(std::string_view bytes, const std::string& source, const Strings& headings) {
    if (bytes.size() > largest_table) {
        throw Refusal(source, fmt::format("this file is over the limit of {} MB for a table",
                                          largest_table >> 20U));
    }
    Table table{.source = source};
    std::vector<Row> rows = bytes.starts_with("PK\3\4") ? rows_of_workbook(bytes, table, headings)
                                                        : rows_of_csv(bytes, table, headings);
    if (rows.empty()) {
        throw Refusal(source, "this file is empty; give one with a header and some rows");
    }
    const std::size_t width = rows.front().cells.size();
    if (rows.size() > most_rows || rows.size() * width > most_cells) {
        throw Refusal(source, fmt::format("this table is over the limit of {} rows or {} cells",
                                          most_rows, most_cells));
    }
    for (Row& row : rows) {
        for (std::string& cell : row.cells) {
            cell = decode_cell(cell, table.encoding);
        }
        row.cells.resize(std::max(width, row.cells.size()));
        (&row == rows.data() ? table.header : table.rows.emplace_back()) = std::move(row);
    }
    return table;
}

std::optional<double> parse_decimal(std::string_view cell) {
    return parse_number(replace_all(std::string(trim(cell)), ",", "."));
}

}  // namespace grader::intake
