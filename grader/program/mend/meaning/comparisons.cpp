#include <fmt/format.h>

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/program/mend/repairs.hpp"

namespace grader::mend {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

/// `==` or `===` for a `first` of `=`, and their opposites for `!`, between just two values.
bool is_equality(const Node& node, char first) {
    const std::string_view sign = node.sign().text();
    return node.is(Role::operation) && node.children().size() == 2 && sign.starts_with(first) &&
           sign.ends_with('=');
}

/// Adds the edits that turn `a == 1`, or `a == 1 and b == 1`, into assignments.
bool as_assignments(const Subject& subject, const Node& expression, Edits& edits) {
    const Node sign = expression.sign();
    const Node left = expression.child(0);
    // With braces, a second statement could fall outside the `if` that held the first.
    if (sign.text() == "and" && subject.outline.tree().table().blocks_are_indented) {
        edits.push_back({left.end(), sign.end(), ";"});
        return as_assignments(subject, left, edits) &&
               as_assignments(subject, expression.child(1), edits);
    }
    edits.push_back(replacing(sign, "="));
    // `goal == start` with a parameter on its left is more likely a forgotten `return`.
    return is_equality(expression, '=') && left.is({Role::name, Role::member, Role::subscript}) &&
           !is_parameter(subject, left);
}

bool is_in_condition(Node node) {
    while (node.parent().is({Role::operation, Role::brackets, Role::unary})) {
        node = node.parent();
    }
    return node.parent().part(Part::condition) == node;
}

/// The alternatives in `"b" or "c"`, each as written.
Strings alternatives_in(std::string_view text) {
    static const RE2 literal(R"re(("[^"]*"|'[^']*'|\d+))re");
    Strings found;
    re2::StringPiece rest = piece_of(text);
    for (std::string one; RE2::FindAndConsume(&rest, literal, &one);) {
        found.push_back(one);
    }
    return found;
}

}  // namespace

std::vector<Finder> Repairs::finders() const {
    std::vector<Finder> all{idle_comparisons, assignments_in_conditions, bare_alternatives,
                            stray_semicolons, local_copies};
    all.insert(all.end(), traits_.finders.begin(), traits_.finders.end());
    return all;
}

std::string Repairs::compared_with_each(std::string_view left, std::string_view sign,
                                        Strings values) const {
    for (std::string& value : values) {
        value = fmt::format("{} {} {}", left, sign, value);
    }
    return "(" + join(values, sign.starts_with('=') ? " || " : " && ") + ")";
}

Fixes idle_comparisons(const Subject& subject) {
    Fixes found;
    for (const Node& statement : subject.root().find({Role::expression_statement})) {
        Edits edits;
        if (statement.children().size() == 1 && statement.line() == statement.last_line() &&
            as_assignments(subject, statement.child(0), edits)) {
            found.push_back({comparison_for_assignment(), statement, std::move(edits)});
        }
    }
    return found;
}

Fixes bare_alternatives(const Subject& subject) {
    const std::string literal = R"re((?:"[^"\n]+"|'[^'\n]+'|\d+))re";
    const std::string ending = R"( *(?:[:)]|and\b|or\b|&&|\|\|))";
    // After `!=`, either word is meant as "none of these".
    static const RE2 any_of("^(" + literal + R"((?: *(?:or|\|\|) *)" + literal + ")+)" + ending);
    static const RE2 none_of("^(" + literal + R"((?: *(?:or|and|\|\||&&) *)" + literal + ")+)" +
                             ending);
    static const RE2 bracketed(R"(^(\()" + literal + R"((?: *(?:or|\|\|) *)" + literal +
                               R"()+\)))");
    Fixes found;
    for (const Node& node : subject.root().find({Role::operation})) {
        const bool equal = is_equality(node, '=');
        if ((!equal && !is_equality(node, '!')) || node.line() != node.last_line() ||
            !is_in_condition(node)) {
            continue;
        }
        const Node left = node.child(0);
        const std::size_t start = node.child(1).begin();
        const std::string_view rest = std::string_view(subject.outline.tree().text()).substr(start);
        std::string values;
        if (partial_match(rest, equal ? any_of : none_of, &values) ||
            partial_match(rest, bracketed, &values)) {
            found.push_back(
                {{"bare_alternative",
                  fmt::format("A value by itself counts as true, so this test does not choose. "
                              "Compare `{}` with each value.",
                              left.text())},
                 node,
                 {{node.begin(), start + values.size(),
                   subject.repairs.compared_with_each(left.text(), node.sign().text(),
                                                      alternatives_in(values))}}});
        }
    }
    return found;
}

Fixes assignments_in_conditions(const Subject& subject) {
    Fixes found;
    for (const Node& node : subject.root().find({Role::assignment})) {
        const Node holder =
            node.parent().is(Role::brackets) ? node.parent().parent() : node.parent();
        if (!holder.is({Role::if_statement, Role::while_loop, Role::do_loop}) ||
            node.sign().text() != "=") {
            continue;
        }
        Node value = node.part(Part::value);
        while (value.sign().text() == "&&" || value.sign().text() == "||") {
            value = value.child(0);
        }
        // `while (c = next())` is meant.
        if (value.is({Role::number, Role::quoted, Role::boolean, Role::null}) ||
            (value.is(Role::name) && holder.is(Role::if_statement))) {
            found.push_back({assignment_in_condition(), node, {replacing(node.sign(), "==")}});
        }
    }
    return found;
}

Fixes stray_semicolons(const Subject& subject) {
    Fixes found;
    for (const Node& block : subject.root().find({Role::block})) {
        const std::vector<Node> statements = block.children();
        for (std::size_t index = 0; index + 1 < statements.size(); ++index) {
            const Node& next = statements[index + 1];
            Node last = statements[index];
            while (last.part(Part::alternative) || last.is(Role::else_clause)) {
                last = last.is(Role::else_clause) ? last.child(0) : last.part(Part::alternative);
            }
            const Node body = last.part(Part::body);
            const bool meant =
                next.is({Role::block}) ||
                (last.is(Role::if_statement) && next.column() > statements[index].column());
            if (body.text() == ";" && meant) {
                found.push_back({stray_semicolon(), body, {replacing(body, "")}});
            }
        }
    }
    return found;
}

std::vector<TextComparison> text_comparisons(const Subject& subject) {
    std::vector<TextComparison> found;
    for (const Node& node : subject.root().find({Role::operation})) {
        const std::size_t text = node.child(0).is(Role::string) ? 0 : 1;
        if ((is_equality(node, '=') || is_equality(node, '!')) &&
            node.child(text).is(Role::string) && node.line() == node.last_line()) {
            found.push_back({node, node.child(text), node.child(1 - text)});
        }
    }
    return found;
}

}  // namespace grader::mend
