#pragma once

#include "grader/intake/register.hpp"

namespace grader::gradebook {

/// The columns that look as if they hold one piece of work's marks.
std::vector<std::size_t> find_grade_columns(const intake::Register& book);

/// The named column, else the only grade column. Throws intake::Refusal with the choices.
std::size_t choose_column(const intake::Register& book, const std::string& name);

/// What the column's marks are out of, if the gradebook says.
std::optional<double> column_maximum(const intake::Register& book, std::size_t column);

/// Whether the heading has a platform's title for the work, which is like none of these.
bool is_other_assignment(const std::string& heading, const Strings& titles);

/// The words that the column takes in place of numbers, if it is a Moodle scale.
Strings scale_of(const intake::Register& book, std::size_t column);

/// A point or a comma, as the gradebook's own numbers have.
char decimal_mark(const intake::Table& table);

}  // namespace grader::gradebook
