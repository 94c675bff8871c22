#pragma once

#include <string_view>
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

/// A comment's lines that hold anything, without comment markers, rules and documentation tags.
Strings comment_lines(std::string_view comment);

/// What one of those lines is, going by its words alone.
Comment::Kind kind_of_line(const std::string& line, const SyntaxTable& table);

/// Whether a line speaks of what code does, as a title or a person's name does not.
bool speaks_of_code(const std::string& line);

}  // namespace grader::syntax
