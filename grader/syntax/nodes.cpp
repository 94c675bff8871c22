#include "grader/syntax/nodes.hpp"

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/base/text.hpp"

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

void add_targets(const Node& target, Strings& names) {
    if (target.is({Role::targets, Role::argument})) {
        for (const Node& part : target.children()) {
            add_targets(part, names);
        }
    } else if (target.is({Role::name, Role::member})) {
        names.emplace_back(last_name(target).text());
    }
}

}  // namespace

bool is_integer(const Node& node) {
    static const RE2 whole(R"([-+]?\s*(0[xXbB][0-9a-fA-F]+|[0-9][0-9_']*)[uUlL]*)");
    return full_match(unbracketed(node).text(), whole);
}

bool is_docstring(const Node& statement) {
    return statement.is(Role::expression_statement) && statement.children().size() == 1 &&
           statement.child(0).is(Role::docstring);
}

bool is_plain_assignment(const Node& node) {
    return node.is(Role::assignment) && node.sign().text().size() < 2;
}

bool is_increment(const Node& node) {
    return node.is(Role::unary) && (node.sign().text() == "++" || node.sign().text() == "--");
}

bool is_switched_off(const Node& node) {
    const auto is_false = [](const Node& test) {
        return test.is(Role::null) || test.text() == "0" || lower(test.text()) == "false";
    };
    for (Node above = node.parent(); above; above = above.parent()) {
        if (above.is({Role::if_statement, Role::while_loop, Role::group}) &&
            is_false(unbracketed(above.part(Part::condition)))) {
            const Node otherwise = above.part(Part::alternative);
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
        if (node.is(Role::import) || is_docstring(node)) {
            skip_until = node.end();
        } else if (is_string(node) && node.begin() >= skip_until) {
            found.push_back({unquoted(node.text()), node});
        }
    }
    return found;
}

std::string receiver_of(const Node& call) {
    const Node callee = call.part(Part::callee);
    const std::size_t from = call.part(Part::object) ? call.begin() : callee.begin();
    const std::string_view before =
        call.text().substr(from - call.begin(), last_name(callee).begin() - from);
    return std::string(before.substr(0, before.find_last_not_of(".:->? \t\n") + 1));
}

bool is_print_call(const Node& node) {
    const Node name = last_name(node.part(Part::callee));
    return node.is(Role::call) && name &&
           matches(receiver_of(node) + "." + std::string(name.text()), node.table().prints);
}

Node unbracketed(Node expression) {
    while (expression.is(Role::brackets) && expression.children().size() == 1) {
        expression = expression.child(0);
    }
    return expression;
}

bool has_modifier(const Node& declaration, std::string_view word) {
    return std::ranges::any_of(declaration.all_children(), [&](const Node& child) {
        return (child.is_token() || child.is(Role::modifier)) &&
               (child.text() == word || has_modifier(child, word));
    });
}

Node declared_name(Node declarator) {
    while (declarator.is(Role::declarator)) {
        declarator = declarator.part(Part::name);
    }
    return declarator;
}

Node last_name(Node expression) {
    while (expression.is({Role::member, Role::qualified_name})) {
        expression = expression.part(Part::name);
    }
    return expression;
}

Node assigned_value(Node assignment) {
    while (is_plain_assignment(assignment)) {
        assignment = assignment.part(Part::value);
    }
    return assignment;
}

Strings assigned_in(const Node& within) {
    Strings names;
    for (const Node& node : within.descendants()) {
        if (node.is(Role::assignment) || is_increment(node)) {
            add_targets(node.child(0), names);
        }
    }
    return names;
}

}  // namespace grader::syntax
