#include "grader/program/mend/meaning/usage.hpp"

#include <algorithm>

namespace grader::mend {
namespace {

using syntax::Node;
using syntax::Subprogram;
using syntax::Variable;

bool is_written(const Node& name) {
    const Node above = name.parent();
    return is_binding(name) || above.is({"update_expression", "postfix_unary_expression"}) ||
           (above.is({"assignment_expression", "init_declarator", "variable_declarator"}) &&
            above.child(0) == name);
}

bool is_handed_back(const Node& name) {
    const Node assignment = name.enclosing({"assignment", "assignment_expression"});
    if (assignment && assignment.child(1) == name && !assignment.child(0).is("identifier")) {
        return true;
    }
    // `return total == 0` hands back an answer, not the value.
    const Node statement =
        name.enclosing({"return_statement", "comparison_operator", "binary_expression"});
    return statement.is("return_statement") ||
           (statement.enclosing({"return_statement"}) &&
            !contains(operator_of(statement).text(), "=") && statement.is("binary_expression"));
}

}  // namespace

bool is_binding(const Node& name) {
    Node target = name;
    while (target.parent().is({"pattern_list", "tuple_pattern", "list_pattern",
                               "list_splat_pattern", "dictionary_splat_pattern", "dotted_name"})) {
        target = target.parent();
    }
    const Node above = target.parent();
    return above.is({"parameters", "lambda_parameters", "as_pattern_target", "import_statement",
                     "import_from_statement", "aliased_import", "case_pattern",
                     "typed_parameter"}) ||
           (above.is({"assignment", "augmented_assignment", "for_statement", "for_in_clause",
                      "named_expression", "function_definition", "class_definition",
                      "default_parameter", "typed_default_parameter"}) &&
            above.child(0) == target);
}

bool is_member_or_label(const Node& name) {
    const Node above = name.parent();
    return above.is("qualified_identifier") ||
           (above.is({"attribute", "field_access", "member_access_expression"}) &&
            above.child(0) != name) ||
           (above.is("keyword_argument") && above.child(0) == name);
}

Usage usage_of(const Subject& subject, const Subprogram* user, const std::string& name) {
    Usage usage;
    for (const Node& node : (user != nullptr ? user->body : subject.root()).find({"identifier"})) {
        if (node.text() != name || subject.outline.enclosing(node) != user ||
            is_member_or_label(node)) {
            continue;
        }
        if (node.parent().is({"global_statement", "nonlocal_statement"})) {
            usage.declared_outer = true;
        } else if (is_written(node)) {
            usage.writes.push_back(node);
        } else if (!node.parent().is({"declaration", "field_declaration"})) {
            usage.reads.push_back(node);
            usage.handed_back = usage.handed_back || is_handed_back(node);
        }
    }
    for (const Variable& variable : subject.outline.variables()) {
        if (variable.name == name && variable.inside == user &&
            variable.scope == Variable::Scope::local) {
            usage.local = usage.local != nullptr ? usage.local : &variable;
        }
    }
    if (user != nullptr) {
        const auto parameter = std::ranges::find(user->parameters, name, &syntax::Parameter::name);
        usage.parameter = parameter == user->parameters.end() ? nullptr : &*parameter;
    }
    return usage;
}

}  // namespace grader::mend
