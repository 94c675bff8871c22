#include <re2/re2.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/syntax/gather.hpp"

namespace grader::syntax {
namespace {

std::string unquoted(std::string_view literal) {
    const std::size_t open = literal.find_first_of("\"'");
    if (open == std::string_view::npos) {
        return std::string(literal);
    }
    const char quote = literal[open];
    const std::size_t first = literal.find_first_not_of(quote, open);
    if (first == std::string_view::npos) {
        return "";
    }
    std::string text(literal.substr(first, literal.find_last_not_of(quote) + 1 - first));
    static const RE2 spacing(R"(\\[ntr])");
    static const RE2 escaped_quote(R"(\\(["']))");
    RE2::GlobalReplace(&text, spacing, " ");
    RE2::GlobalReplace(&text, escaped_quote, "\\1");
    return text;
}

}  // namespace

std::vector<Node> loops(const Node& within) {
    return within.find({"for_statement", "while_statement", "do_statement", "for_range_loop",
                        "enhanced_for_statement", "foreach_statement"});
}

bool is_string(const Node& node) {
    return node.is({"string", "string_literal", "raw_string_literal", "verbatim_string_literal",
                    "interpolated_string_expression"});
}

bool is_integer(const Node& node) {
    static const RE2 whole(R"([-+]?\s*(0[xXbB][0-9a-fA-F]+|[0-9][0-9_']*)[uUlL]*)");
    return RE2::FullMatch(unbracketed(node).text(), whole);
}

bool is_docstring(const Node& statement) {
    return statement.is("expression_statement") && statement.children().size() == 1 &&
           statement.child(0).is("string");
}

bool is_switched_off(const Node& node) {
    static const RE2 never("False|false|0|None");
    for (Node above = node.parent(); above; above = above.parent()) {
        if (above.is({"if_statement", "elif_clause", "while_statement", "preproc_if"}) &&
            RE2::FullMatch(unbracketed(above.field("condition")).text(), never)) {
            const Node otherwise = above.field("alternative");
            if (!otherwise || node.begin() < otherwise.begin()) {
                return true;
            }
        }
    }
    return false;
}

std::vector<StringLiteral> string_literals(const Node& within) {
    std::vector<StringLiteral> found;
    std::size_t skip_until = 0;
    for (const Node& node : within.descendants()) {
        if (node.is("preproc_include") || is_docstring(node)) {
            skip_until = node.end();
        } else if (is_string(node) && node.begin() >= skip_until) {
            found.push_back({unquoted(node.text()), node});
        }
    }
    return found;
}

std::vector<Node> identifiers(const Node& within) {
    return within.find({"identifier", "field_identifier"});
}

Node unbracketed(Node expression) {
    while (expression.is({"parenthesized_expression", "condition_clause"}) &&
           expression.children().size() == 1) {
        expression = expression.child(0);
    }
    return expression;
}

Node enclosing_class(const Node& node) {
    return node.enclosing({"class_definition", "class_specifier", "struct_specifier",
                           "class_declaration", "struct_declaration", "record_declaration",
                           "enum_declaration", "interface_declaration"});
}

bool has_modifier(const Node& declaration, std::string_view word) {
    return std::ranges::any_of(declaration.children(), [&](const Node& child) {
        if (child.is("modifiers")) {
            return std::ranges::any_of(child.all_children(),
                                       [&](const Node& one) { return one.text() == word; });
        }
        return child.is({"modifier", "storage_class_specifier", "type_qualifier"}) &&
               child.text() == word;
    });
}

Node declared_name(Node declarator) {
    while (declarator.type().ends_with("declarator")) {
        const Node inner = declarator.field("declarator");
        declarator = inner ? inner : declarator.child(0);
    }
    return declarator;
}

Node last_name(Node expression) {
    for (;;) {
        if (expression.is("attribute")) {
            expression = expression.field("attribute");
        } else if (expression.is({"field_expression", "field_access"})) {
            expression = expression.field("field");
        } else if (expression.is({"qualified_identifier", "template_function", "template_method",
                                  "member_access_expression", "member_binding_expression",
                                  "qualified_name"})) {
            expression = expression.field("name");
        } else if (expression.is({"generic_name", "generic_type"})) {
            expression = expression.child(0);
        } else if (expression.is("conditional_access_expression")) {
            expression = expression.child(1);
        } else {
            return expression;
        }
    }
}

Node initial_value(const Node& declarator) {
    for (const std::string_view field : {"value", "right"}) {
        if (const Node value = declarator.field(field)) {
            return value;
        }
    }
    // C# gives the value no field name.
    const std::vector<Node> parts = declarator.all_children();
    const bool assigns = std::ranges::any_of(parts, [](const Node& one) { return one.is("="); });
    return assigns ? declarator.children().back() : Node();
}

}  // namespace grader::syntax
