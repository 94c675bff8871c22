#pragma once

#include "grader/program/mend/meaning/repair.hpp"

namespace grader::mend {

/// Completes `repair` with the edits that make `writer` change the outer variables of these names,
/// and not its own copies. It gets none if they cannot be made without adding a line.
void share_variables(const Subject& subject, const syntax::Subprogram& writer, const Strings& names,
                     Repair& repair);

}  // namespace grader::mend
