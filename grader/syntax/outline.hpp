#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "grader/syntax/names.hpp"
#include "grader/syntax/nodes.hpp"

namespace grader::syntax {

struct Parameter {
    std::string name;
    std::string type;  ///< As written; empty if it is not.
    Node node;
    bool optional = false;  ///< It has a default, or takes any number of values.
    bool takes_any = false;
    bool is_read_only = false;  ///< What it refers to cannot be changed through it.
};

/// Those of a subprogram or a lambda, as written.
std::vector<Parameter> parameters_of(Node definition);

/// A function, method, constructor, local function, or lambda that is given a name.
struct Subprogram {
    std::string name;
    Node node;  ///< Only the name, if it is too broken to parse.
    Node name_node;
    Node body;  ///< A block, or a lambda's expression; null if it is broken.
    std::vector<Parameter> parameters;  ///< Without `self`.
    std::string return_type;            ///< As written; empty if it is not.
    std::string owner;                  ///< The enclosing class.
    Node owner_node;
    const Subprogram* parent = nullptr;  ///< The one that it is nested in.
    bool is_static = false;              ///< It can be called without an object.
    bool is_lambda = false;
    bool is_void = false;  ///< It is declared to give no result.
    bool is_constructor = false;
    bool is_stub = false;      ///< It does nothing, or only returns a constant or says "to do".
    bool is_entry = false;     ///< `main` or `Main`, in a script too.
    bool is_implicit = false;  ///< The language runs it for an object, as it does `toString`.
    std::size_t begin = 0;     ///< Its bytes, with any decorators.
    std::size_t end = 0;
    std::vector<const Subprogram*> uses;  ///< Those that it calls, or hands on as values.
    std::array<bool, 3> effects{};        ///< By Effect: whether its own code has that.
};

struct Call {
    std::string name;      ///< The callee's last name; for `new`, the class.
    std::string receiver;  ///< What stands before that name: "System.out", "self", "std".
    Node node;
    std::vector<Node> arguments;
    const Subprogram* inside = nullptr;      ///< Null at the top level.
    std::vector<const Subprogram*> targets;  ///< The program's own subprograms that it may run.
};

/// A declaration or, where none is needed, the first assignment to a name in its scope.
struct Variable {
    enum class Scope { global, field, local };
    std::string name;  ///< `x` for `self.x`, which is a field.
    std::string type;  ///< As written, with `[]` after it for an array; empty if it is not.
    Node name_node;
    Node declaration;  ///< The whole of it, which may declare others too.
    Node value;        ///< Null if none. Chained and tuple assignments are followed.
    Scope scope = Scope::global;
    const Subprogram* inside = nullptr;
    std::string owner;  ///< The enclosing class.
    bool is_static = false;
    bool is_constant = false;
    ValueType holds = ValueType::unknown;  ///< By its type, or else by how its value is made.
};

/// A comment or docstring. Consecutive lines are one.
struct Comment {
    enum class Kind {
        meaningful,
        header,       ///< A name, date, class, title, file name, bare label or rule of dashes.
        dead_code,    ///< Code that is commented out.
        boilerplate,  ///< An editor's, or "end if".
        unattached,   ///< Words with no code to describe, or a note of what is still to do.
    };
    Kind kind = Kind::meaningful;
    std::string text;  ///< Without its markers.
    Node node;         ///< The first line's.
    const Subprogram* describes = nullptr;
    bool in_main = false;  ///< It describes part of the main program.
};

/// What one file holds, in the same terms for every language. It keeps its tree alive, and gives
/// what can still be made out if the tree has errors. Lists are in the order of the text.
class Outline {
public:
    explicit Outline(Tree tree);
    Outline(const Outline&) = delete;
    Outline& operator=(const Outline&) = delete;
    Outline(Outline&&) = default;
    Outline& operator=(Outline&&) = default;
    ~Outline() = default;

    /// Makes calls, and so all that follows from them, reach from each of these files to the
    /// others.
    static void link(const std::vector<Outline*>& files);

    const Tree& tree() const { return tree_; }
    const std::vector<Subprogram>& subprograms() const { return subprograms_; }
    const std::vector<Call>& calls() const { return calls_; }
    const std::vector<Variable>& variables() const { return variables_; }
    std::vector<Comment> comments() const;

    /// The first with this very name; null if none. For a rubric's name, see the resolver.
    const Subprogram* subprogram(std::string_view name) const;
    /// The innermost one that holds a node or a byte; null at the top level.
    const Subprogram* enclosing(const Node& node) const { return enclosing(node.begin()); }
    const Subprogram* enclosing(std::size_t byte) const;

    /// All that running `from` may run, by calls or by handing a subprogram on as a value. It
    /// holds `from` only if that is recursive. Null is the top level, with a compiled `main` and
    /// the methods that the language itself calls. Code that is switched off runs nothing.
    std::vector<const Subprogram*> reached_from(const Subprogram* from) const;
    bool reaches(const Subprogram* from, const Subprogram& to) const;
    bool main_reaches(const Subprogram& to) const { return reaches(nullptr, to); }
    /// Whether it calls itself, directly or through others.
    bool is_recursive(const Subprogram& subprogram) const {
        return reaches(&subprogram, subprogram);
    }
    /// True of the top level (null), the entry point, and a subprogram that they leave the running
    /// of the whole dialogue to.
    bool is_main_program(const Subprogram* subprogram) const;

    /// Whether running this may have the effect, itself or through the subprograms that it calls.
    bool does(Effect effect, const Node& node) const;
    bool does(Effect effect, const Subprogram& subprogram) const;
    /// The expressions in the file that themselves have the effect: `input()`, `cin >> x`.
    const std::vector<Node>& places(Effect effect) const;

private:
    void find_effects();
    void find_uses(const std::vector<Outline*>& files, std::vector<const Subprogram*>& top_level);
    Subprogram* own(const Subprogram* subprogram);

    Tree tree_;
    std::vector<Subprogram> subprograms_;
    std::vector<Call> calls_;
    std::vector<Variable> variables_;
    std::array<std::vector<Node>, 3> places_;        ///< By Effect.
    std::vector<const Subprogram*> top_level_uses_;  ///< Of all the linked files.
};

}  // namespace grader::syntax
