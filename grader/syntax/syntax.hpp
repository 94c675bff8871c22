#pragma once

#include <tree_sitter/api.h>

#include <bitset>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "grader/base/text.hpp"
#include "grader/syntax/roles.hpp"

namespace re2 {
class RE2;
}

namespace grader::syntax {

class Node;
class Outline;
class Tree;
struct Class;
struct Member;
struct Subprogram;

enum class Effect { reads_input, prints, exits };

/// What an assignment to a name that nothing declares makes.
enum class Undeclared { nothing, local, global };

enum class ValueType { unknown, nothing, integer, decimal, text, truth, collection, dictionary };

/// A pattern from a table or an asset, compiled once for each thread.
const re2::RE2& compiled(const std::string& pattern);

/// Whether a whole text fits one of a SyntaxTable's patterns. Nothing fits an empty one.
bool matches(std::string_view text, const std::string& pattern);

/// What a language says about its grammar, its library and its keywords.
struct SyntaxTable {
    const TSLanguage* parser = nullptr;
    /// The grammar's node names for each role, with spaces between. `*` at either end of one
    /// stands for any text.
    std::vector<std::pair<Role, std::string_view>> roles;
    /// The ways to each part, tried in turn: a field's name, a named child's index (`-1` is the
    /// last), or `=` for the child after that sign. With `NODE:` in front, only for such a node.
    std::vector<std::pair<Part, std::string_view>> parts;

    /// Patterns for the names of its types, and of the calls that make a value of one.
    std::vector<std::pair<ValueType, std::string>> types;

    // Patterns for the library's calls, as "receiver.name".
    std::string reads;
    std::string prints;
    std::string exits;
    std::string opens;         ///< Those that open a file; or the type of a variable that does.
    std::string test_runners;  ///< Those that run the subprograms whose names start with "test".

    // Patterns for its other names and idioms.
    std::string not_readers;  ///< Objects, or their declarations, whose methods only seem to read.
    std::string library_objects;   ///< Those whose methods are never the program's own.
    std::string implicit_methods;  ///< Those that run though no call names them: `toString`.
    std::string maps;      ///< Calls that run their first argument on each item, for its results.
    std::string filters;   ///< Those that run it to choose among the items.
    std::string visits;    ///< Any others that run it on each, and named arguments that are so run.
    std::string equality;  ///< The method that stands for `==`.
    std::string length;    ///< An expression for the number of items in something.
    std::string line_end;  ///< A value that is printed only to end a line.
    /// Part of a declaration, without its spaces, that makes COUNT items which each hold VALUE.
    std::string filled;
    std::string zeroed;          ///< The same, where they start at zero unasked.
    std::string parent_word;     ///< How a method names its parent class.
    std::string text_form;       ///< The method that gives an object as text.
    std::string abstract_class;  ///< The whole text of a class that is only to be inherited from.
    std::string record_class;    ///< That of one whose constructor is made from its fields.

    std::string print_statement;  ///< Prints a line of TEXT, whatever the file has loaded.

    // Keywords.
    Strings loop_words;
    Strings defining_words;  ///< Those that open a subprogram.
    Strings constant_words;
    std::string static_word = "static";
    std::string self = "this";  ///< How a method names its object.
    /// Words and signs, each with the spelling that most languages give it.
    std::map<std::string_view, std::string_view> spellings;

    // Patterns that tell a comment's kind. They go by text, as the code may not parse.
    std::string preamble;          ///< The start of a line that only loads other code.
    std::string class_opening;     ///< The start of one that opens a class or a namespace.
    std::string continuation;      ///< The start of one that carries on the statement above.
    std::string bare_lines;        ///< Code with little punctuation to show it; `0` is any string.
    std::string joining_words;     ///< Keywords that may stand beside another word.
    std::string file_endings;      ///< Without the dot.
    std::string editors_comments;  ///< Words that only this language's editors and tools write.

    Undeclared undeclared = Undeclared::nothing;
    /// A file runs from its top, and is part of a program only if another loads it. `main` is a
    /// name like any other, a later definition replaces an earlier one, and members need `self`.
    bool is_script = false;
    bool blocks_are_indented = false;
    bool names_have_underscores = false;  ///< By custom, where others have capitals.
    bool declaring_constructs = false;    ///< `Thing thing;` runs a constructor.

    ValueType type_named(std::string_view name) const;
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
    /// The same for a member of a class. By default, modifiers say which are private.
    virtual void refine_member(Member& member, const Class& owner) const;
    /// Adds the subprograms that a syntax error hid from the parser.
    virtual void add_broken(const Tree& /*tree*/, std::vector<Subprogram>& /*found*/) const {}
    /// Whether a node has an effect without being one of the table's calls: `cin >> x`.
    virtual bool has_effect(const Node& /*node*/, Effect /*effect*/) const { return false; }
    /// The call that runs an example of a subprogram from its documentation; null if none does.
    virtual Node documented_trial(const Outline& outline, const std::string& subprogram) const;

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
