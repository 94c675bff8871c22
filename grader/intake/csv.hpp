#pragma once

#include "grader/intake/table.hpp"

namespace grader::intake {

struct CsvRows {
    std::vector<Row> rows;          ///< Those that are not empty, with their cells' raw bytes.
    std::size_t unclosed_line = 0;  ///< The row in which a quote opens and never closes, if any.
};

/// Splits text whose encoding agrees with ASCII, stopping after `most` rows.
CsvRows split_csv(std::string_view text, char separator, std::size_t most);

}  // namespace grader::intake
