#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/disk.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/warning.hpp"

namespace grader::intake {

struct Row {
    std::size_t line = 0;  ///< Where it starts in the file, from 1.
    Strings cells;         ///< UTF-8, trimmed; at least as many as the header has.
    /// Where in `Table::text` the row starts, and where each cell that it really has ends.
    std::size_t start = 0;
    std::vector<std::size_t> ends;
};

/// A sheet of a workbook, or a CSV file as people really save it: any encoding and line ends;
/// commas, semicolons or tabs; empty rows; a title above the header.
struct Table {
    std::string source;  ///< The file's name, for messages.
    char separator = ',';
    Row header;
    std::vector<Row> rows;  ///< Those below the header that are not empty.
    std::string encoding;
    /// The file's bytes; for UTF-16 and UTF-32, the same characters in UTF-8.
    std::string text;
    std::optional<std::size_t> sheet;  ///< Which one, from 0, if the file is a workbook.

    /// The column with the first of these headings that is there, ignoring case, spacing and
    /// punctuation.
    std::optional<std::size_t> column(const Strings& headings) const;
    Refusal refusal(const Row& row, std::string message,
                    Warning::Kind kind = Warning::Kind::unreadable, Strings about = {}) const;
    /// A CSV file's bytes, with new text in one column of some rows, and no other change.
    std::string with_cells(std::size_t column,
                           const std::map<std::size_t, std::string>& by_row) const;
};

/// The header is the row with most of `headings`, else the first of the widest rows.
/// Throws Refusal for a file that is empty, too large, or neither CSV nor .xlsx.
Table read_table(const fs::path& path, const Strings& headings = {});
Table parse_table(std::string_view bytes, const std::string& source, const Strings& headings = {});

/// The file's bytes. Throws InputError if it is over the limit for a table.
std::string read_table_file(const fs::path& path);

/// A heading without its letter case, accents, spacing and punctuation.
std::string heading_key(std::string_view heading);

/// A cell's number, with a decimal point or a decimal comma.
std::optional<double> parse_decimal(std::string_view cell);

}  // namespace grader::intake
