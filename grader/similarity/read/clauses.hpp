#pragma once

#include "grader/similarity/normal_form.hpp"
#include "grader/syntax/lexer.hpp"

namespace grader::similarity {

/// A clause's head is a statement, and each goal of its body is a statement inside it.
NormalForm read_clauses(const syntax::Lexer& lexer, const Files& files);

}  // namespace grader::similarity
