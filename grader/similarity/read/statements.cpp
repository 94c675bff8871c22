#include "grader/similarity/read/statements.hpp"

#include <algorithm>

#include "grader/similarity/read/expressions.hpp"

namespace grader::similarity {
namespace {

using syntax::Node;

bool is_subprogram(const Node& node) {
    return node.is({"function_definition", "method_declaration", "constructor_declaration",
                    "local_function_statement"});
}

bool is_frame(const Node& node) {
    return node.is({"class_definition", "class_declaration", "class_specifier", "struct_specifier",
                    "struct_declaration", "interface_declaration", "record_declaration",
                    "namespace_declaration", "namespace_definition"});
}

bool says_nothing(const Node& node) {
    const std::string_view type = node.type();
    return type.starts_with("import_") || type.starts_with("using_d") ||
           node.is({"preproc_include", "preproc_call", "package_declaration", "pass_statement",
                    "file_scoped_namespace_declaration", "access_specifier", "decorator"}) ||
           (node.is("expression_statement") && node.child(0).is("string"));
}

/// The node that holds a subprogram's parameters: in C and C++, one of its declarators.
Node signature_of(Node node) {
    while (node && !node.field("parameters")) {
        node = node.is("reference_declarator") ? node.child(0) : node.field("declarator");
    }
    return node;
}

Node defined_name(const Node& node) {
    Node name = node.field("name") ? node.field("name") : signature_of(node).field("declarator");
    while (name.is("qualified_identifier")) {
        name = name.field("name");
    }
    return name;
}

/// Python's `main` is not one: there it is a name like any other, and may be changed.
bool is_entry_point(const Node& subprogram) {
    const std::string_view name = defined_name(subprogram).text();
    const bool python = subprogram.is("function_definition") && subprogram.field("name");
    return !python && (name == "main" || name == "Main");
}

/// Where a statement stands.
struct Place {
    int parent = Statement::no_parent;
    Hash scope = 0;
    int depth = 0;
};

class StatementReader {
public:
    void note_definitions(const Node& root) {
        for (const Node& node : root.descendants()) {
            if (is_subprogram(node) || is_frame(node)) {
                defined_.subprograms.insert(defined_name(node).text());
            } else if (node.is({"assignment", "for_statement", "for_in_clause"})) {
                defined_.variables.insert(node.field("left").text());
            } else if (node.is({"parameters", "lambda_parameters", "pattern_list"})) {
                for (const Node& part : node.children()) {
                    defined_.variables.insert((part.child(0) ? part.child(0) : part).text());
                }
            }
        }
    }

    void read_file(const Node& root, int file) {
        file_ = file;
        read_each(root.children(), {});
    }

    Outline take() { return std::move(outline_); }

private:
    void read_each(const std::vector<Node>& nodes, Place place) {
        for (const Node& node : nodes) {
            read(node, place);
        }
    }

    void read(const Node& node, Place place) {
        if (!node || says_nothing(node) || ++place.depth > deepest_syntax) {
            return;
        }
        // C# wraps each top-level statement; Python's `global` shares the node's name.
        const bool wrapper = node.is("global_statement") && !node.child(0).is("identifier");
        if (is_grouping(node) || wrapper || node.is("ERROR")) {
            read_each(node.children(), place);
        } else if (is_frame(node)) {
            read(node.field("body"), place);
        } else if (is_subprogram(node)) {
            read_subprogram(node, place);
        } else if (node.is({"if_statement", "elif_clause"})) {
            read_selection(node, place);
        } else if (node.is({"for_statement", "while_statement"}) && !node.field("left")) {
            read_loop(node, place);
        } else if (node.is({"declaration", "field_declaration", "local_variable_declaration",
                            "local_declaration_statement", "variable_declaration"})) {
            read_declaration(node, place);
        } else {
            read_other(node, place);
        }
    }

    void read_subprogram(const Node& node, Place place) {
        place.scope = ++scopes_;
        const Node name = defined_name(node);
        if (!is_entry_point(node)) {
            Tokens tokens{word_token("<subprogram>")};
            const Node parameters = signature_of(node).field("parameters");
            for (const Node& parameter : parameters.children()) {
                const std::vector<Node> names = parameter.find({"identifier"});
                if (!names.empty()) {
                    tokens.push_back(name_token("<name>", names.back().text(), place.scope));
                }
            }
            place = add(std::move(tokens), name ? name : node, name ? name : node, place);
        }
        read(node.field("body"), place);
    }

    /// The branches of a chain are siblings, so that their order does not matter.
    void read_selection(const Node& node, Place place) {
        const Node body = node.field("consequence");
        read(body, add_test("if", node, place));
        for (const Node& part : node.children()) {
            if (part.begin() >= body.end() && body) {
                read_alternative(part, place);
            }
        }
    }

    void read_alternative(const Node& node, Place place) {
        Node branch = node.is("else_clause") ? node.child(0) : node;
        if (is_grouping(branch) && branch.children().size() == 1) {
            branch = branch.child(0);
        }
        const Place inside = add({word_token("else")}, node, {}, place);
        read(branch, branch.is({"if_statement", "elif_clause"}) ? place : inside);
    }

    /// A counting loop is read as the `while` loop that it stands for.
    void read_loop(const Node& node, Place place) {
        const Node body = node.field("body");
        std::vector<Node> steps;
        const Node test = node.field("condition");
        for (const Node& part : node.children()) {
            if (test && part.end() <= test.begin()) {
                read(part, place);
            } else if (part != test && part != body) {
                steps.push_back(part);
            }
        }
        const Place inside = add_test("while", node, place);
        read_each(steps, inside);
        read(body, inside);
    }

    /// Only starting values count, each as an assignment.
    void read_declaration(const Node& node, Place place) {
        for (const Node& part : node.children()) {
            if (part.is("variable_declaration") || is_frame(part)) {
                read(part, place);
            } else if (part.is({"variable_declarator", "init_declarator"})) {
                const std::vector<Node> halves = part.children();
                if (halves.size() > 1 && !halves.back().is("dimensions")) {
                    ExpressionReader reader(defined_, place.scope, place.depth);
                    const Place inside =
                        add(reader.assignment(halves.front(), halves.back()), part, part, place);
                    read_each(reader.nested(), inside);
                }
            }
        }
    }

    void read_other(const Node& node, Place place) {
        ExpressionReader reader(defined_, place.scope, place.depth);
        const bool bare = node.type().ends_with("_expression") || node.is("method_invocation");
        Tokens tokens = bare ? reader.read(node) : reader.read_parts(node);
        const bool compound = !reader.nested().empty();
        const Place inside = add(std::move(tokens), node, compound ? Node() : node, place);
        read_each(reader.nested(), inside);
    }

    Place add_test(std::string_view keyword, const Node& node, Place place) {
        ExpressionReader reader(defined_, place.scope, place.depth);
        Tokens tokens = reader.read(node.field("condition"));
        tokens.insert(tokens.begin(), word_token(keyword));
        return add(std::move(tokens), node, node.field("condition"), place);
    }

    /// Returns the place of the statements inside it. With no `last`, it takes one line.
    Place add(Tokens tokens, const Node& first, const Node& last, Place place) {
        if (!tokens.empty()) {
            outline_.push_back({std::move(tokens), place.parent, file_, first.line(),
                                std::max(first.line(), last.last_line())});
            place.parent = static_cast<int>(outline_.size()) - 1;
        }
        return place;
    }

    OwnNames defined_;
    Outline outline_;
    Hash scopes_ = 0;
    int file_ = 0;
};

}  // namespace

Outline read_statements(syntax::Grammar grammar, const Files& files) {
    StatementReader reader;
    std::vector<syntax::Tree> trees;
    for (const File& file : files) {
        reader.note_definitions(trees.emplace_back(grammar, file.content).root());
    }
    for (std::size_t file = 0; file < trees.size(); ++file) {
        reader.read_file(trees[file].root(), static_cast<int>(file));
    }
    return reader.take();
}

}  // namespace grader::similarity
