#pragma once

#include "grader/intake/roster.hpp"
#include "grader/intake/table.hpp"

namespace grader::intake {

/// Columns of Moodle's grading worksheet, in whatever language it is.
struct WorksheetColumns {
    std::optional<std::size_t> grade;
    std::optional<std::size_t> maximum;
    std::optional<std::size_t> handed_in;
};

/// A table with a student on each row: a roster or a gradebook.
struct Register {
    Table table;
    std::vector<std::size_t> id_columns;    ///< The platform's own id first.
    std::vector<std::size_t> name_columns;  ///< A whole name, or a first and a last.
    std::optional<WorksheetColumns> worksheet;
    std::vector<Person> people;
    std::vector<std::size_t> rows;  ///< Each person's place in `table.rows`.
    Strings notes;
};

/// Has no people if the table has no column of names or ids.
Register parse_register(std::string_view bytes, const std::string& source);

/// The error for a register with no such column.
std::string no_people_message(const Table& table);

/// Whether the heading is one that says who a student is.
bool is_person_heading(std::string_view heading);

}  // namespace grader::intake
