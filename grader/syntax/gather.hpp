#pragma once

#include <vector>

#include "grader/syntax/outline.hpp"

// The passes over a tree that an Outline is made from.
namespace grader::syntax {

std::vector<Subprogram> gather_subprograms(const Tree& tree);
std::vector<Call> gather_calls(const Outline& outline);
std::vector<Variable> gather_variables(const Outline& outline);
/// The subprograms of `files` that a call in `outline` may run.
std::vector<const Subprogram*> gather_targets(const Outline& outline, const Call& call,
                                              const std::vector<Outline*>& files);
std::vector<Node> gather_places(const Outline& outline, Effect effect);

}  // namespace grader::syntax
