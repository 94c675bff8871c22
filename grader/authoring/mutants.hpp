#pragma once

#include <vector>

#include "grader/authoring/mutation.hpp"

namespace grader::authoring {

/// Changed comparisons, operators and constants, and dropped statements, in the order of the text.
std::vector<Mutation> mutations_of(const syntax::Tree& tree);

/// The same for Prolog, whose statements are clauses and goals, and whose atoms are constants too.
std::vector<Mutation> prolog_mutations_of(std::string_view text);

}  // namespace grader::authoring
