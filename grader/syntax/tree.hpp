#pragma once

#include <tree_sitter/api.h>

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/syntax/syntax.hpp"

namespace grader::syntax {

/// A file's text, and how it is read.
struct Text {
    const Syntax& syntax;
    std::string content;
};

using Types = std::initializer_list<std::string_view>;

/// A place in a Tree, valid while the tree lives. Asking for what is not there gives a null node,
/// which answers every question with nothing.
class Node {
public:
    Node() = default;
    Node(TSNode node, const Text* text) : node_(node), text_(text) {}

    explicit operator bool() const { return node_.id != nullptr; }
    bool operator==(const Node& other) const { return node_.id == other.node_.id; }

    bool is(Role role) const;
    bool is(Roles roles) const;
    std::string_view text() const;
    std::size_t begin() const;
    std::size_t end() const;
    int line() const;  ///< From 1.
    int last_line() const;
    int column() const;  ///< From 0.
    bool has_error() const;
    bool is_missing() const;
    bool is_comment() const { return is(Role::comment); }
    /// Whether it is a word or a sign that the grammar spells out, such as `while` or `+`.
    bool is_token() const;
    bool contains(const Node& other) const;

    /// How its file is read. These two must not be asked of a null node.
    const Syntax& syntax() const { return text_->syntax; }
    const SyntaxTable& table() const { return syntax().table(); }

    Node parent() const;
    Node part(Part part) const;
    Node sign() const;  ///< The operator of an assignment, an operation or a unary one.
    Node child(std::size_t index) const;  ///< Among `children()`.
    std::vector<Node> children() const;   ///< Named ones, without comments.
    std::vector<Node> all_children() const;
    Node enclosing(Roles roles) const;

    /// This node and all the named ones under it, comments too, in the order of the text.
    std::vector<Node> descendants() const;
    std::vector<Node> find(Roles roles) const;

    // By the grammar's own names, which only a language's folder may use.
    std::string_view type() const;
    bool is(std::string_view name) const { return type() == name; }
    bool is(Types names) const;
    Node field(std::string_view name) const;
    Node enclosing(Types names) const;
    std::vector<Node> find(Types names) const;

private:
    TSNode node_{};
    const Text* text_ = nullptr;
};

class Tree {
public:
    /// Throws GraderFault if the text is too tangled to parse in a few seconds.
    Tree(const Syntax& syntax, std::string text);

    const Syntax& syntax() const { return text_->syntax; }
    const SyntaxTable& table() const { return syntax().table(); }
    const std::string& text() const { return text_->content; }
    Node root() const;

private:
    std::shared_ptr<const Text> text_;
    std::shared_ptr<TSTree> tree_;
};

/// Whether a tree is far larger or deeper than a student's code is. A parent is found by walking
/// down from the root, so questions about such a tree would take minutes.
bool is_unwieldy(const Tree& tree);

/// Replaces the bytes from `begin` up to `end`; with the two equal, it inserts.
struct Edit {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;
};

/// Edits at one place are made in the order given. One that overlaps an earlier one is dropped.
std::string apply_edits(std::string_view text, std::vector<Edit> edits);

}  // namespace grader::syntax
