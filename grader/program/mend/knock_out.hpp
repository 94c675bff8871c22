#pragma once

#include "grader/program/mend/repairs.hpp"

namespace grader::mend {

/// Superseded by `Repairs::knock_out`.
Edits knock_out(const syntax::Outline& outline, int line);

}  // namespace grader::mend
