#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/syntax/tree.hpp"

// Questions about single nodes, which hold for every language.
namespace grader::syntax {

struct StringLiteral {
    std::string text;  ///< Without quotes; an escaped line end or tab is a space.
    Node node;
};

inline std::vector<Node> loops(const Node& within) {
    return within.find({Role::loop});
}
/// Names of variables, members and subprograms: never words in strings or comments.
inline std::vector<Node> identifiers(const Node& within) {
    return within.find({Role::name});
}
/// Docstrings and the names of loaded files are left out.
std::vector<StringLiteral> string_literals(const Node& within);

inline bool is_string(const Node& node) {
    return node.is(Role::string);
}
bool is_integer(const Node& node);  ///< A literal, perhaps signed or in brackets.
bool is_docstring(const Node& statement);
bool is_plain_assignment(const Node& node);  ///< With `=`, and not `+=` or the like.
bool is_increment(const Node& node);         ///< With `++` or `--`.
/// Whether code lies under `if False:`, `while (0)`, `#if 0` or the like, and so never runs.
bool is_switched_off(const Node& node);
/// Whether a declaration is marked `static`, `const` or the like.
bool has_modifier(const Node& declaration, std::string_view word);

/// What stands before the last name of a call's callee: "System.out", "self", "std".
std::string receiver_of(const Node& call);
/// Whether it is spelt like one of the library's calls that print.
bool is_print_call(const Node& node);

/// The expression inside any brackets.
Node unbracketed(Node expression);
/// The name at the heart of a declarator, such as `x` in `*x[3]`.
Node declared_name(Node declarator);
/// The `c` of `a.b.c` or `a::b::c<int>`.
Node last_name(Node expression);
/// The value at the end of `a = b = 1`.
Node assigned_value(Node assignment);
/// The names of the variables and members that code assigns to or increments.
std::vector<std::string> assigned_in(const Node& within);

}  // namespace grader::syntax
