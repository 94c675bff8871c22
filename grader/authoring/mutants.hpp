#pragma once

#include <string>
#include <vector>

#include "grader/source/tree.hpp"

namespace grader::authoring {

/// One small fault to put into a program.
struct Mutation {
    source::Edit edit;
    int line = 0;
    int column = 0;
    std::string description;  ///< "`<` changed to `<=`"
};

/// Changed comparisons, operators and constants, and dropped statements, in the order of the text.
std::vector<Mutation> mutations_of(const source::Tree& tree);

}  // namespace grader::authoring
