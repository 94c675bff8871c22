#include "grader/similarity/read/statements.hpp"

#include <algorithm>

#include "grader/similarity/read/expressions.hpp"
#include "grader/syntax/outline.hpp"

namespace grader::similarity {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

/// A class or a namespace, whose own words say nothing.
bool is_frame(const Node& node) {
    const Node body = node.part(Part::body);
    return node.is({Role::class_definition, Role::namespace_definition}) &&
           (!body || is_grouping(body));
}

Node defined_name(const Node& node) {
    return last_name(declared_name(node.part(Part::name)));
}

/// Where a statement stands.
struct Place {
    int parent = Statement::no_parent;
    Hash scope = 0;
    int depth = 0;
};

class StatementReader {
public:
    explicit StatementReader(bool is_script) : is_script_(is_script) {}

    void note_definitions(const Node& root) {
        for (const Node& node : root.descendants()) {
            if (node.is(Role::subprogram) || is_frame(node)) {
                defined_.subprograms.insert(defined_name(node).text());
            } else if (is_script_ && (is_plain_assignment(node) ||
                                      node.is({Role::each_loop, Role::declarator}))) {
                defined_.variables.insert(node.part(Part::target).text());
            } else if (is_script_ && node.is({Role::parameters, Role::targets})) {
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

    NormalForm take() { return std::move(form_); }

private:
    void read_each(const std::vector<Node>& nodes, Place place) {
        for (const Node& node : nodes) {
            read(node, place);
        }
    }

    void read(const Node& node, Place place) {
        if (!node || node.is({Role::import, Role::filler}) || is_docstring(node) ||
            ++place.depth > deepest_syntax) {
            return;
        }
        if (is_grouping(node) || node.is(Role::error)) {
            read_each(node.children(), place);
        } else if (is_frame(node)) {
            read(node.part(Part::body), place);
        } else if (node.is(Role::subprogram)) {
            read_subprogram(node, defined_name(node), place);
        } else if (node.is(Role::if_statement)) {
            read_selection(node, place);
        } else if (node.is({Role::counting_loop, Role::while_loop})) {
            read_loop(node, place);
        } else if (node.is(Role::declaration)) {
            read_declaration(node, place);
        } else {
            read_other(node, place);
        }
    }

    void read_subprogram(const Node& node, const Node& name, Place place) {
        place.scope = ++scopes_;
        // In a script, `main` is a name like any other, and may be changed.
        if (is_script_ || (name.text() != "main" && name.text() != "Main")) {
            Tokens tokens{word_token("<subprogram>")};
            for (const syntax::Parameter& parameter : parameters_of(node)) {
                if (const std::vector<Node> names = identifiers(parameter.node); !names.empty()) {
                    tokens.push_back(name_token("<name>", names.back().text(), place.scope));
                }
            }
            place = add(std::move(tokens), name ? name : node, name ? name : node, place);
        }
        read(node.part(Part::body), place);
    }

    /// The branches of a chain are siblings, so that their order does not matter.
    void read_selection(const Node& node, Place place) {
        const Node body = node.part(Part::body);
        read(body, add_test("if", node, place));
        for (const Node& part : node.children()) {
            if (part.begin() >= body.end() && body) {
                read_alternative(part, place);
            }
        }
    }

    void read_alternative(const Node& node, Place place) {
        Node branch = node.is(Role::else_clause) ? node.child(0) : node;
        if (is_grouping(branch) && branch.children().size() == 1) {
            branch = branch.child(0);
        }
        const Place inside = add({word_token("else")}, node, {}, place);
        read(branch, branch.is(Role::if_statement) ? place : inside);
    }

    /// A counting loop is read as the `while` loop that it stands for.
    void read_loop(const Node& node, Place place) {
        const Node body = node.part(Part::body);
        std::vector<Node> steps;
        const Node test = node.part(Part::condition);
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
            const Node value = part.is(Role::declarator) ? part.part(Part::value) : Node();
            if (part.is(Role::declaration) || is_frame(part)) {
                read(part, place);
            } else if (is_script_ && value.is(Role::lambda)) {
                read_subprogram(value, part.child(0), place);
            } else if (value) {
                ExpressionReader reader(defined_, place.scope, place.depth);
                const Place inside =
                    add(reader.assignment(part.child(0), value), part, part, place);
                read_each(reader.nested(), inside);
            }
        }
    }

    void read_other(const Node& node, Place place) {
        ExpressionReader reader(defined_, place.scope, place.depth);
        // A script's error may span whole statements, whose parts are then read as they stand.
        const bool in_error = is_script_ && node.parent().is(Role::error);
        const bool bare =
            !in_error && node.is({Role::assignment, Role::operation, Role::unary, Role::call});
        Tokens tokens = bare ? reader.read(node) : reader.read_parts(node);
        const bool compound = !reader.nested().empty();
        const Place inside = add(std::move(tokens), node, compound ? Node() : node, place);
        read_each(reader.nested(), inside);
    }

    Place add_test(std::string_view keyword, const Node& node, Place place) {
        ExpressionReader reader(defined_, place.scope, place.depth);
        Tokens tokens = reader.read(node.part(Part::condition));
        tokens.insert(tokens.begin(), word_token(keyword));
        return add(std::move(tokens), node, node.part(Part::condition), place);
    }

    /// Returns the place of the statements inside it. With no `last`, it takes one line.
    Place add(Tokens tokens, const Node& first, const Node& last, Place place) {
        if (!tokens.empty()) {
            form_.push_back({std::move(tokens), place.parent, file_, first.line(),
                             std::max(first.line(), last.last_line())});
            place.parent = static_cast<int>(form_.size()) - 1;
        }
        return place;
    }

    bool is_script_;
    OwnNames defined_;
    NormalForm form_;
    Hash scopes_ = 0;
    int file_ = 0;
};

}  // namespace

NormalForm read_statements(const syntax::Syntax& syntax, const Files& files) {
    StatementReader reader(syntax.table().is_script);
    std::vector<syntax::Tree> trees;
    for (const File& file : files) {
        reader.note_definitions(trees.emplace_back(syntax, file.content).root());
    }
    for (std::size_t file = 0; file < trees.size(); ++file) {
        reader.read_file(trees[file].root(), static_cast<int>(file));
    }
    return reader.take();
}

}  // namespace grader::similarity
