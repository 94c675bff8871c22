#pragma once

#include <string>
#include <vector>

#include "grader/syntax/outline.hpp"

namespace grader::mend {

/// The edits that stop the code on a line from doing its job, while the program still builds and
/// every line keeps its number. There are none for a line that does nothing itself.
std::vector<syntax::Edit> knock_out(const syntax::Outline& outline, int line);

}  // namespace grader::mend
