
#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/base/text.hpp"
#include "grader/syntax/gather.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::syntax {
namespace {

Parameter parameter_of(const Node& node) {
    const Node declarator = node.part(Part::name);
    Node name = declared_name(declarator);
    std::string type(node.part(Part::type).text());
    if (declarator.is(Role::declarator)) {
        type += replace_all(std::string(declarator.text()), name ? name.text() : " ", "");
    } else if (const std::vector<Node> names = identifiers(node); !name && !names.empty()) {
        name = names.front();
    } else if (!name && type.empty()) {
        name = node;
    }
    const bool takes_any = node.is(Role::rest_parameter) || node.child(0).is(Role::rest_parameter);
    const bool optional = takes_any || node.part(Part::value) || node.is(Role::optional_parameter);
    return {std::string(name.text()), std::string(trim(type)), node, optional, takes_any};
}

bool does_nothing(const Node& statement) {
    const Node inner = unbracketed(statement.child(0));
    if (statement.is(Role::return_statement)) {
        return inner.is({Role::boolean, Role::null}) ||
               matches(inner.text(), R"re(|-?\d+|""|''|\(\))re");
    }
    if (statement.is(Role::throw_statement)) {
        static const RE2 unwritten(text::with_word_lists("{unwritten_error}"));
        return partial_match(inner.text(), unwritten);
    }
    return statement.is({Role::filler, Role::scope_statement}) || is_docstring(statement) ||
           matches(statement.text(), "[.;]*") ||
           (statement.is(Role::expression_statement) && is_print_call(inner) &&
            matches(inner.part(Part::arguments).text(), R"re(\(\s*(""|'')?\))re"));
}

bool is_placeholder(const Node& statement) {
    static const RE2 to_do(text::with_word_lists(R"re((?i)[^\n]*["']{to_do}\b[^\n]*)re"));
    static const RE2 to_do_list(text::with_word_lists("(?i){to_do} {to_do_thing}"));
    return does_nothing(statement) ||
           (full_match(statement.text(), to_do) && !partial_match(statement.text(), to_do_list));
}

Subprogram described(const Tree& tree, const Node& node, const Node& name, Node outer) {
    Subprogram found;
    found.node = node;
    found.name_node = last_name(name);
    found.name = found.name_node.text();
    found.body = node.part(Part::body);
    found.parameters = parameters_of(node);
    found.return_type = node.part(Part::type).text();
    found.owner_node = node.enclosing({Role::class_definition});
    const Node scope = name.is(Role::qualified_name) ? name.part(Part::object) : Node();
    found.owner = (scope ? scope : found.owner_node.part(Part::name)).text();
    found.is_static = found.owner.empty() || has_modifier(node, tree.table().static_word);
    found.is_void = tree.table().type_named(found.return_type) == ValueType::nothing;
    found.is_lambda = node.is(Role::lambda);
    found.is_constructor = found.name == found.owner && found.return_type.empty();
    found.is_stub =
        found.body.is(Role::block) && std::ranges::all_of(found.body.children(), is_placeholder);
    found.is_implicit = matches(found.name, tree.table().implicit_methods);
    outer = outer.parent().is(Role::wrapper) ? outer.parent() : outer;
    found.begin = outer.begin();
    found.end = outer.end();
    tree.syntax().refine(found);
    found.is_entry = found.is_entry || (lower(found.name) == "main" && found.is_static);
    return found;
}

/// The declaration or assignment that gives a lambda its name; null if it has none.
Node naming_of(const Tree& tree, const Node& lambda) {
    const Node above = lambda.parent();
    if (above.is(Role::declarator)) {
        const auto is_declarator = [](const Node& one) { return one.is(Role::declarator); };
        return std::ranges::count_if(above.parent().children(), is_declarator) == 1 ? above.parent()
                                                                                    : above;
    }
    const bool assigned =
        above.is(Role::property) || (tree.table().is_script && is_plain_assignment(above));
    return assigned ? above : Node();
}

}  // namespace

std::vector<Parameter> parameters_of(Node definition) {
    while (definition && !definition.part(Part::parameters)) {
        definition = definition.part(Part::name);
    }
    const Node list = definition.part(Part::parameters);
    std::vector<Parameter> parameters;
    for (const Node& node :
         !list || list.is(Role::parameters) ? list.children() : std::vector{list}) {
        if (node.table().type_named(node.text()) != ValueType::nothing &&
            !node.is({Role::filler, Role::error})) {
            parameters.push_back(parameter_of(node));
        }
    }
    return parameters;
}

std::vector<Subprogram> gather_subprograms(const Tree& tree) {
    std::vector<Subprogram> found;
    for (const Node& node : tree.root().find({Role::subprogram, Role::lambda})) {
        if (const Node naming = node.is(Role::lambda) ? naming_of(tree, node) : Node()) {
            found.push_back(described(tree, node, node.parent().child(0), naming));
        } else if (const Node name = declared_name(node.part(Part::name));
                   node.is(Role::subprogram) && name && node.part(Part::body)) {
            found.push_back(described(tree, node, name, node));
        }
    }
    if (tree.root().has_error()) {
        tree.syntax().add_broken(tree, found);
    }
    return found;
}

}  // namespace grader::syntax
