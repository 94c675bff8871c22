#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/program/mend/meaning/repair.hpp"

namespace grader::mend {
namespace {

using syntax::Grammar;
using syntax::Node;

bool is_comparison(const Node& node, std::string_view sign) {
    return node.is({"comparison_operator", "binary_expression"}) &&
           operator_of(node).text() == sign;
}

bool is_place_for_a_value(const Node& node) {
    return node.is(
        {"identifier", "attribute", "subscript", "field_expression", "subscript_expression"});
}

/// `goal == start` alone in a function is more likely a forgotten `return`.
bool is_parameter(const Subject& subject, const Node& name) {
    const syntax::Subprogram* inside = subject.outline.enclosing(name);
    return inside != nullptr && std::ranges::any_of(inside->parameters, [&](const auto& parameter) {
               return parameter.name == name.text() && !contains(parameter.type, "&");
           });
}

/// Adds the edits that turn `a == 1`, or `a == 1 and b == 1`, into assignments.
bool as_assignments(const Subject& subject, const Node& expression,
                    std::vector<syntax::Edit>& edits) {
    const Node sign = operator_of(expression);
    if (sign.text() == "and" && subject.is(Grammar::python)) {
        edits.push_back({expression.child(0).end(), sign.end(), ";"});
        return as_assignments(subject, expression.child(0), edits) &&
               as_assignments(subject, expression.child(1), edits);
    }
    edits.push_back(replacing(sign, "="));
    return is_comparison(expression, "==") && is_place_for_a_value(expression.child(0)) &&
           !is_parameter(subject, expression.child(0));
}

bool is_in_condition(Node node) {
    while (node.parent().is(
        {"boolean_operator", "binary_expression", "parenthesized_expression", "not_operator"})) {
        node = node.parent();
    }
    return node.parent().is("condition_clause") || node.parent().field("condition") == node;
}

/// The alternatives in `"b" or "c"`, each as written.
Strings alternatives_in(std::string_view text) {
    static const RE2 literal(R"re(("[^"]*"|'[^']*'|\d+))re");
    Strings found;
    re2::StringPiece rest(text);
    for (std::string one; RE2::FindAndConsume(&rest, literal, &one);) {
        found.push_back(one);
    }
    return found;
}

std::string compared_with_each(const Subject& subject, const Node& left, bool equal,
                               Strings values) {
    if (subject.is(Grammar::python)) {
        return fmt::format("{} {} ({})", left.text(), equal ? "in" : "not in", join(values, ", "));
    }
    for (std::string& value : values) {
        value = fmt::format("{} {} {}", left.text(), equal ? "==" : "!=", value);
    }
    return "(" + join(values, equal ? " || " : " && ") + ")";
}

/// `intern()`, or a method of the student's that returns nothing but literals.
bool gives_only_literals(const Subject& subject, const Node& invocation) {
    const std::string_view name = invocation.field("name").text();
    bool returns = false;
    for (const syntax::Subprogram& method : subject.outline.subprograms()) {
        if (method.name != name) {
            continue;
        }
        for (const Node& statement : method.body.find({"return_statement"})) {
            if (!syntax::is_string(syntax::unbracketed(statement.child(0)))) {
                return false;
            }
            returns = true;
        }
    }
    return returns || name == "intern";
}

/// Java keeps one copy of each literal, so `==` is right for these.
bool holds_only_literals(const Subject& subject, const Node& side) {
    if (!side.is("identifier")) {
        return gives_only_literals(subject, side);
    }
    const auto is_made = [&](const Node& given) {
        const std::vector<Node> makers =
            given.find({"method_invocation", "object_creation_expression"});
        const bool is_one_call = !makers.empty() && makers.front() == given.child(1);
        return is_one_call ? !gives_only_literals(subject, makers.front()) : !makers.empty();
    };
    const bool handed_in =
        is_parameter(subject, side) && !subject.outline.places(syntax::Effect::reads_input).empty();
    return !handed_in && std::ranges::none_of(
                             subject.root().find({"variable_declarator", "assignment_expression"}),
                             [&](const Node& given) {
                                 return given.child(0).text() == side.text() && is_made(given);
                             });
}

bool is_character_array(const Subject& subject, const Node& side) {
    return std::ranges::any_of(subject.outline.variables(), [&](const syntax::Variable& variable) {
        return variable.name == side.text() && variable.type == "char[]";
    });
}

}  // namespace

Repairs idle_comparisons(const Subject& subject) {
    Repairs found;
    for (const Node& statement : subject.root().find({"expression_statement"})) {
        std::vector<syntax::Edit> edits;
        if (statement.children().size() == 1 && statement.line() == statement.last_line() &&
            as_assignments(subject, statement.child(0), edits)) {
            found.push_back({comparison_for_assignment(), statement, std::move(edits)});
        }
    }
    return found;
}

Repairs bare_alternatives(const Subject& subject) {
    const std::string literal = R"re((?:"[^"\n]+"|'[^'\n]+'|\d+))re";
    const std::string ending = R"( *(?:[:)]|and\b|or\b|&&|\|\|))";
    // After `!=`, either word is meant as "none of these".
    static const RE2 any_of("^(" + literal + R"((?: *(?:or|\|\|) *)" + literal + ")+)" + ending);
    static const RE2 none_of("^(" + literal + R"((?: *(?:or|and|\|\||&&) *)" + literal + ")+)" +
                             ending);
    static const RE2 bracketed(R"(^(\()" + literal + R"((?: *(?:or|\|\|) *)" + literal +
                               R"()+\)))");
    Repairs found;
    for (const Node& node : subject.root().find({"comparison_operator", "binary_expression"})) {
        const bool equal = is_comparison(node, "==");
        if ((!equal && !is_comparison(node, "!=")) || node.line() != node.last_line() ||
            !is_in_condition(node)) {
            continue;
        }
        const Node left = node.child(0);
        const std::size_t start = node.child(1).begin();
        const std::string_view rest = std::string_view(subject.outline.tree().text()).substr(start);
        std::string values;
        if (RE2::PartialMatch(rest, equal ? any_of : none_of, &values) ||
            RE2::PartialMatch(rest, bracketed, &values)) {
            found.push_back(
                {{"bare_alternative",
                  fmt::format("A value by itself counts as true, so this test does not choose. "
                              "Compare `{}` with each value.",
                              left.text())},
                 node,
                 {{node.begin(), start + values.size(),
                   compared_with_each(subject, left, equal, alternatives_in(values))}}});
        }
    }
    return found;
}

Repairs assignments_in_conditions(const Subject& subject) {
    Repairs found;
    for (const Node& node : subject.root().find({"assignment_expression"})) {
        const Node holder = node.parent().is({"condition_clause", "parenthesized_expression"})
                                ? node.parent().parent()
                                : node.parent();
        if (!holder.is({"if_statement", "while_statement", "do_statement"}) ||
            operator_of(node).text() != "=") {
            continue;
        }
        Node value = node.field("right");
        while (operator_of(value).text() == "&&" || operator_of(value).text() == "||") {
            value = value.child(0);
        }
        // `while (c = next())` is meant.
        if (value.type().ends_with("literal") || value.is({"true", "false"}) ||
            (value.is("identifier") && holder.is("if_statement"))) {
            found.push_back(
                {assignment_in_condition(), node, {replacing(operator_of(node), "==")}});
        }
    }
    return found;
}

Repairs stray_semicolons(const Subject& subject) {
    Repairs found;
    for (const Node& block : subject.root().find({"block", "compound_statement"})) {
        const std::vector<Node> statements = block.children();
        for (std::size_t index = 0; index + 1 < statements.size(); ++index) {
            const Node& next = statements[index + 1];
            Node last = statements[index];
            while (last.field("alternative") || last.is("else_clause")) {
                last = last.is("else_clause") ? last.child(0) : last.field("alternative");
            }
            const Node body = last.field(last.is("if_statement") ? "consequence" : "body");
            const bool meant =
                next.is({"block", "compound_statement"}) ||
                (last.is("if_statement") && next.column() > statements[index].column());
            if (body.text() == ";" && meant) {
                found.push_back({stray_semicolon(), body, {replacing(body, "")}});
            }
        }
    }
    return found;
}

Repairs strings_compared_by_address(const Subject& subject) {
    Repairs found;
    for (const Node& node : subject.root().find({"binary_expression"})) {
        const bool equal = is_comparison(node, "==");
        const bool text_first = syntax::is_string(node.child(0));
        const Node text = node.child(text_first ? 0 : 1);
        const Node other = node.child(text_first ? 1 : 0);
        if ((!equal && !is_comparison(node, "!=")) || !syntax::is_string(text) ||
            node.line() != node.last_line()) {
            continue;
        }
        if (subject.is(Grammar::java) && other.is({"identifier", "method_invocation"}) &&
            !holds_only_literals(subject, other)) {
            found.push_back(
                {{"strings_compared_by_address",
                  "In Java, `==` does not compare the letters of two strings. Use `equals`."},
                 node,
                 {replacing(node, fmt::format("{}{}.equals({})", equal ? "" : "!", text.text(),
                                              other.text()))}});
        } else if (subject.is(Grammar::cpp) && is_character_array(subject, other)) {
            const bool included = contains(subject.root().text(), "string.h>") ||
                                  contains(subject.root().text(), "<cstring>");
            found.push_back(
                {{"strings_compared_by_address",
                  "`==` does not compare the letters in a `char` array. Use `strcmp`."},
                 node,
                 {replacing(node,
                            fmt::format("{}strcmp({}, {}) {} 0", included ? "" : "__builtin_",
                                        other.text(), text.text(), operator_of(node).text()))},
                 included});
        }
    }
    return found;
}

}  // namespace grader::mend
