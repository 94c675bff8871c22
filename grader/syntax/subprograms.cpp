#include <re2/re2.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/syntax/gather.hpp"

namespace grader::syntax {
namespace {

/// The part of a C++ definition that holds the parameters.
Node function_declarator_of(const Node& definition) {
    Node declarator = definition.field("declarator");
    while (declarator && !declarator.field("parameters")) {
        const Node inner = declarator.field("declarator");
        declarator = inner ? inner : declarator.child(0);
    }
    return declarator;
}

Parameter parameter_of(const Node& node) {
    Node name = node.field("name");
    std::string type(node.field("type").text());
    if (const Node declarator = node.field("declarator")) {
        name = declared_name(declarator);
        type += replace_all(std::string(declarator.text()), name ? name.text() : " ", "");
    } else if (!name && !node.is("parameter_declaration")) {
        const std::vector<Node> names = identifiers(node);
        name = names.empty() ? node : names.front();
    }
    const bool optional = initial_value(node) || node.is("optional_parameter_declaration") ||
                          contains(node.type(), "splat") || node.is("spread_parameter");
    return {std::string(name.text()), std::string(trim(type)), node, optional};
}

std::vector<Parameter> parameters_of(const Node& list) {
    if (list.is({"identifier", "implicit_parameter"})) {
        return {parameter_of(list)};
    }
    std::vector<Parameter> parameters;
    for (const Node& node : list.children()) {
        if (node.text() != "void" && !node.type().ends_with("separator") && !node.is("ERROR")) {
            parameters.push_back(parameter_of(node));
        }
    }
    return parameters;
}

bool is_placeholder(const Node& statement) {
    static const RE2 idle(
        R"((?s)(pass|\.\.\.|return[\s(]*(True|False|None|true|false|null|-?\d+|""|'')?[\s)]*|)"
        R"((raise|throw)\b.*(NotImplemented|Unsupported).*|(print|\w[\w.]*(Line|ln))\s*\(\s*(""|'')?\))?;?)");
    static const RE2 to_do(
        R"re((?i)[^\n]*["'](to ?do|not (yet )?(done|implemented|finished|written))\b[^\n]*)re");
    const std::string_view text = statement.text();
    static const RE2 to_do_list(R"((?i)to ?do (list|app|menu))");
    return is_docstring(statement) || statement.is("global_statement") ||
           RE2::FullMatch(text, idle) ||
           (RE2::FullMatch(text, to_do) && !RE2::PartialMatch(text, to_do_list));
}

bool is_stub_body(const Node& body) {
    return body.is({"block", "compound_statement", "constructor_body"}) &&
           std::ranges::all_of(body.children(), is_placeholder);
}

void settle_python_method(Subprogram& found, const Node& outer) {
    const std::string_view decorators = outer.text().substr(0, found.node.begin() - outer.begin());
    const bool method = found.owner_node && outer.parent().parent() == found.owner_node;
    found.is_static = !method || contains(decorators, "staticmethod") ||
                      contains(decorators, "classmethod") || found.parameters.empty();
    if (method && !contains(decorators, "staticmethod") && !found.parameters.empty()) {
        found.parameters.erase(found.parameters.begin());
    }
    found.is_constructor = found.name == "__init__";
}

Subprogram described(Grammar grammar, const Node& node, const Node& name, const Node& outer) {
    Subprogram found;
    found.node = node;
    found.name_node = last_name(name);
    found.name = found.name_node.text();
    found.body = node.field("body");
    const Node header = grammar == Grammar::cpp ? function_declarator_of(node) : node;
    found.parameters = parameters_of(header.field("parameters"));
    for (const std::string_view field : {"type", "returns", "return_type"}) {
        found.return_type += node.field(field).text();
    }
    found.owner_node = enclosing_class(node);
    found.owner =
        (name.is("qualified_identifier") ? name.field("scope") : found.owner_node.field("name"))
            .text();
    found.is_static = found.owner.empty() || has_modifier(node, "static");
    found.is_lambda = node.is({"lambda", "lambda_expression"});
    found.is_constructor = found.name == found.owner && found.return_type.empty();
    found.is_stub = is_stub_body(found.body);
    found.begin = outer.begin();
    found.end = outer.end();
    if (grammar == Grammar::python) {
        settle_python_method(found, outer);
    }
    found.is_entry = lower(found.name) == "main" && (found.is_static || grammar == Grammar::java);
    return found;
}

/// Where the indented lines under a Python header end.
std::size_t end_of_suite(std::string_view text, std::size_t header, std::size_t column) {
    std::size_t end = std::min(text.find('\n', header), text.size());
    for (std::size_t at = end; at < text.size();) {
        const std::size_t next = std::min(text.find('\n', at + 1), text.size());
        const std::string_view line = text.substr(at + 1, next - at - 1);
        const std::size_t indent = line.find_first_not_of(" \t\r");
        if (indent != std::string_view::npos && line[indent] != '#') {
            if (indent <= column) {
                break;
            }
            end = next;
        }
        at = next;
    }
    return end;
}

/// A `def` whose header or body the parser gave up on is still a subprogram that was written.
void add_broken_defs(const Tree& tree, std::vector<Subprogram>& found) {
    static const RE2 keyword(R"([ \t]*[Dd]ef[ \t]+)");
    static const RE2 no_parameters(R"(^\s*(\(\s*(self\s*)?(\)|:|\n)|:|\n))");
    const std::string_view text = tree.text();
    for (const Node& name : identifiers(tree.root())) {
        const auto column = static_cast<std::size_t>(name.column());
        const std::string_view before = text.substr(name.begin() - column, column);
        if (!RE2::FullMatch(before, keyword) ||
            std::ranges::count(found, name, &Subprogram::name_node) > 0) {
            continue;
        }
        Subprogram broken;
        broken.name = name.text();
        broken.node = broken.name_node = name;
        broken.is_static = true;
        broken.is_entry = lower(broken.name) == "main";
        const std::size_t indent = before.find_first_not_of(" \t");
        broken.begin = name.begin() - column + indent;
        broken.end = end_of_suite(text, name.begin(), indent);
        const std::string_view rest = text.substr(name.end());
        if (!RE2::PartialMatch(rest, no_parameters)) {
            for (const std::string& part : split(rest.substr(0, rest.find_first_of("):\n")), ',')) {
                broken.parameters.push_back(
                    {std::string(trim(replace_all(part, "(", ""))), "", Node(), false});
            }
        }
        found.push_back(std::move(broken));
    }
    std::ranges::stable_sort(found, {}, &Subprogram::begin);
}

}  // namespace

std::vector<Subprogram> gather_subprograms(const Tree& tree) {
    std::vector<Subprogram> found;
    const Grammar grammar = tree.grammar();
    for (const Node& node : tree.root().descendants()) {
        if (node.is({"function_definition", "method_declaration", "constructor_declaration",
                     "local_function_statement"})) {
            const Node name = grammar == Grammar::cpp ? declared_name(node.field("declarator"))
                                                      : node.field("name");
            const Node above = node.parent();
            const bool wrapped = above.is({"decorated_definition", "template_declaration"});
            if (name && node.field("body")) {
                found.push_back(described(grammar, node, name, wrapped ? above : node));
            }
        } else if (node.is({"lambda", "lambda_expression"})) {
            const Node above = node.parent();
            if (above.is({"assignment", "init_declarator", "variable_declarator"})) {
                const Node outer = above.is("assignment") ? above : above.parent();
                found.push_back(described(grammar, node, above.child(0), outer));
            }
        }
    }
    if (grammar == Grammar::python && tree.root().has_error()) {
        add_broken_defs(tree, found);
    }
    return found;
}

}  // namespace grader::syntax
