#pragma once

#include "grader/intake/roster.hpp"
#include "grader/intake/worksheet.hpp"

namespace grader::intake {

/// A table with a student on each row: a roster or a gradebook.
struct Register {
    Table table;
    std::vector<std::size_t> id_columns;    ///< The platform's own id first.
    std::vector<std::size_t> name_columns;  ///< A whole name, or a first and a last.
    std::optional<Worksheet> worksheet;
    std::vector<Person> people;
    std::vector<std::size_t> rows;  ///< Each person's place in `table.rows`.
    Warnings warnings;
    std::optional<Moment> deadline;  ///< The class's.
    std::optional<Moment> latest;    ///< Of its times of handing in and of grading.
};

/// Has no people if the table has no column of names or ids.
Register parse_register(std::string_view bytes, const std::string& source);

/// The error for a register with no such column.
Refusal no_people_in(const Table& table);

/// Whether it is what people type for a student who has no id, such as "N/A".
bool is_no_id(std::string_view id);

/// Whether the heading is one that says who a student is.
bool is_person_heading(std::string_view heading);

}  // namespace grader::intake
