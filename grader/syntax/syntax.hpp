#pragma once

#include <tree_sitter/api.h>

#include <bitset>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "grader/syntax/roles.hpp"

namespace grader::syntax {

class Node;
class Tree;
struct Subprogram;

enum class Effect { reads_input, prints, exits };

/// What an assignment to a name that nothing declares makes.
enum class Undeclared { nothing, local, global };

/// What a language says about its grammar.
struct SyntaxTable {
    const TSLanguage* parser = nullptr;
    /// The grammar's node names for each role, with spaces between. `*` at either end of one
    /// stands for any text.
    std::vector<std::pair<Role, std::string_view>> roles;
    /// The ways to each part, tried in turn: a field's name, a named child's index (`-1` is the
    /// last), or `=` for the child after that sign. With `NODE:` in front, only for such a node.
    std::vector<std::pair<Part, std::string_view>> parts;

    // Patterns, each matched with a whole text.
    std::string reads;  ///< "receiver.name" of the library's calls that read input.
    std::string prints;
    std::string exits;
    std::string
        not_readers;  ///< Objects, or their declarations, whose methods only look like those.
    std::string library_objects;   ///< Those whose methods are never the program's own.
    std::string implicit_methods;  ///< Those that run though no call names them: `toString`.
    // Patterns that tell a comment's kind.
    std::string preamble;          ///< The start of a line that only loads other code.
    std::string file_endings;      ///< Without the dot.
    std::string editors_comments;  ///< Words that only this language's editors write.

    std::string self = "this";  ///< How a method names its object.
    Undeclared undeclared = Undeclared::nothing;
    /// A file runs from its top, and is part of a program only if another loads it. `main` is a
    /// name like any other, a later definition replaces an earlier one, and members need `self`.
    bool is_script = false;
    bool blocks_are_indented = false;
    bool names_have_underscores = false;  ///< By custom, where others have capitals.
    bool declaring_constructs = false;    ///< `Thing thing;` runs a constructor.
};

/// How to read one language. The virtual functions cover what a table cannot say.
class Syntax {
public:
    /// Throws std::logic_error for a node or a field that the grammar does not have.
    explicit Syntax(SyntaxTable table);
    virtual ~Syntax() = default;

    const SyntaxTable& table() const { return table_; }
    bool has_role(TSSymbol symbol, Role role) const;
    Node part(const Node& node, Part part) const;

    /// Corrects what the roles alone made of a subprogram.
    virtual void refine(Subprogram& /*subprogram*/) const {}
    /// Adds the subprograms that a syntax error hid from the parser.
    virtual void add_broken(const Tree& /*tree*/, std::vector<Subprogram>& /*found*/) const {}
    /// Whether a node has an effect without being one of the table's calls: `cin >> x`.
    virtual bool has_effect(const Node& /*node*/, Effect /*effect*/) const { return false; }

private:
    struct Way {
        std::string node;
        std::string step;
    };

    SyntaxTable table_;
    std::vector<std::bitset<static_cast<std::size_t>(Role::last) + 1>> roles_;  ///< By symbol.
    std::vector<std::vector<Way>> ways_;                                        ///< By part.
};

}  // namespace grader::syntax
