#pragma once

#include "grader/intake/table.hpp"

namespace grader::intake {

/// The columns of Moodle's grading worksheet.
struct Worksheet {
    using Column = std::optional<std::size_t>;

    std::size_t participant = 0;
    Column name;  ///< Absent under blind marking.
    Column status;
    Column due;  ///< Present once some student's or group's dates are overridden.
    Column group;
    Column grade;
    Column maximum;
    Column scale;  ///< In the maximum's place, when the grade is a word.
    Column handed_in;
    Column graded;
};

/// Knows the columns by their order and their cells, since every heading is translated. English
/// headings are believed first, so that a sheet which was rearranged by hand is still read.
std::optional<Worksheet> find_worksheet(const Table& table);

/// "50712" for "Participant 50712", with that word in any language. Empty for any other cell.
std::string participant_number(const std::string& cell);

/// Whether a year is in it, whether or not the date can be read.
bool holds_a_date(const std::string& cell);

}  // namespace grader::intake
