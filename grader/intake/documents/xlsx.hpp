#pragma once

#include "grader/intake/table.hpp"

namespace grader::intake {

/// The rows that are not empty on each sheet of an .xlsx file. A date becomes "2026-03-05 14:30:00"
/// and a formula its last result. Throws Refusal if it is damaged, or has over `most_cells`.
std::vector<std::vector<Row>> read_sheets(std::string_view bytes, const std::string& source,
                                          std::size_t most_cells);

}  // namespace grader::intake
