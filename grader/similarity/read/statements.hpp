#pragma once

#include "grader/similarity/normal_form.hpp"
#include "grader/syntax/tree.hpp"

namespace grader::similarity {

/// Leaves out what every program has or an editor writes: imports, the frames of classes and of
/// `main`, modifiers and declared types.
NormalForm read_statements(const syntax::Syntax& syntax, const Files& files);

}  // namespace grader::similarity
