#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/base/disk.hpp"
#include "grader/base/text.hpp"

namespace grader::intake {

struct Row {
    std::size_t line = 0;  ///< Where it starts in the file, from 1.
    Strings cells;         ///< UTF-8, trimmed; at least as many as the header has.
};

/// A CSV file as people really save it: any encoding and line ends; commas, semicolons or tabs;
/// empty rows; a title above the header.
struct Table {
    std::string source;  ///< The file's name, for messages.
    char separator = ',';
    Row header;
    std::vector<Row> rows;  ///< Those below the header that are not empty.

    /// The column with the first of these headings that is there, ignoring case, spacing and
    /// punctuation.
    std::optional<std::size_t> column(const Strings& headings) const;
    /// "FILE:LINE:1: message", for an InputError.
    std::string at(const Row& row, std::string_view message) const;
};

/// The header is the first row that has one of `headings`, else the first of the widest rows.
/// Throws InputError for a file that is empty, too large or not CSV.
Table read_table(const fs::path& path, const Strings& headings = {});
Table parse_table(std::string_view bytes, const std::string& source, const Strings& headings = {});

/// A cell's number, with a decimal point or a decimal comma.
std::optional<double> parse_decimal(std::string_view cell);

}  // namespace grader::intake
