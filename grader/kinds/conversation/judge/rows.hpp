#pragma once

#include "grader/kinds/conversation/judge/values.hpp"

// Pure judges of tables and lists, in any layout.
namespace grader::check::conversation {

/// `rows:` each row's cells stand together, in any order. Its first cell tells it from the others.
Finding shows_rows(const Shown& shown, std::vector<Cells> rows);

/// `in_order:` these follow each other, whatever lies between them.
Finding shows_in_order(const Shown& shown, const Cells& items);

/// The lines that hold data which the program was given: that data, and then the line's numbers.
std::vector<Strings> data_rows(const Shown& shown);

}  // namespace grader::check::conversation
