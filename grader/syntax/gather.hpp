#pragma once

#include <vector>

#include "grader/syntax/outline.hpp"

// The passes over a tree that an Outline is made from.
namespace grader::syntax {

std::vector<Subprogram> gather_subprograms(const Tree& tree);
std::vector<Call> gather_calls(const Outline& outline);
std::vector<Variable> gather_variables(const Outline& outline);
std::vector<Node> gather_places(const Outline& outline, Effect effect);

/// The class, struct or record that a node lies in.
Node enclosing_class(const Node& node);
/// Whether a declaration is marked `static`, `const` or the like.
bool has_modifier(const Node& declaration, std::string_view word);
/// The name at the heart of a C++ declarator, such as `x` in `*x[3]`.
Node declared_name(Node declarator);
/// The `c` of `a.b.c` or `a::b::c<int>`.
Node last_name(Node expression);
/// The value that a declarator or Python assignment gives.
Node initial_value(const Node& declarator);

}  // namespace grader::syntax
