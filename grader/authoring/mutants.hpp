#pragma once

#include "grader/languages/common/mutation.hpp"
#include "grader/languages/language.hpp"

namespace grader::authoring {

/// Changed comparisons, operators and constants, and dropped statements, in the order of the text.
/// The language must have `syntax()` or `queries()`.
std::vector<languages::Mutation> mutations_of(const languages::Language& language,
                                              const std::string& text);

}  // namespace grader::authoring
