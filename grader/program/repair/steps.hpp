#pragma once

#include <set>

#include "grader/syntax/outline.hpp"

namespace grader::repair {

/// The things that some code does, such as comparing inside a loop, in terms that hold for any
/// names, any layout and any language.
using Steps = std::set<std::string>;

/// Of these subprograms and all that they use, or of the whole file if there are none.
Steps steps_in(const syntax::Outline& outline, const Strings& functions);

/// Whether a step is only the use of an operator, for which another sum may do as well.
bool is_arithmetic(const std::string& step);

/// Whether it takes values and never uses one, or it can only end by returning one fixed value.
bool gives_a_constant(const syntax::Subprogram& subprogram);

/// How many fixed values code compares with, or holds in tables.
std::size_t fixed_choices(const syntax::Node& code);

}  // namespace grader::repair
