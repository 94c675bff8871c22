#pragma once

#include <map>
#include <string>

#include "grader/intake/table.hpp"

namespace grader::gradebook {

/// The workbook that `table` was read from, with new values in one column of some rows. Its other
/// cells, sheets and styles are kept. Throws Refusal if one of those cells holds a formula.
std::string xlsx_with_cells(std::string_view bytes, const intake::Table& table, std::size_t column,
                            const std::map<std::size_t, std::string>& by_row);

}  // namespace grader::gradebook
