#pragma once

#include "grader/similarity/outline.hpp"
#include "grader/source/tree.hpp"

namespace grader::similarity {

/// Leaves out what every program has or an editor writes: imports, the frames of classes and of
/// `main`, modifiers and declared types.
Outline read_statements(source::Grammar grammar, const Files& files);

}  // namespace grader::similarity
