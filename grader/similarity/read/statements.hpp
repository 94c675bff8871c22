#pragma once

#include "grader/similarity/normal_form.hpp"
#include "grader/syntax/lexer.hpp"
#include "grader/syntax/tree.hpp"

namespace grader::similarity {

/// Leaves out what every program has or an editor writes: imports, the frames of classes and of
/// `main`, modifiers and declared types.
NormalForm read_statements(const syntax::Syntax& syntax, const Files& files);

/// A clause's head is a statement, and each goal of its body is a statement inside it.
NormalForm read_clauses(const syntax::Lexer& lexer, const Files& files);

}  // namespace grader::similarity
