#include <algorithm>
#include <map>

#include "grader/base/lists.hpp"
#include "grader/program/mend/meaning/fix.hpp"
#include "grader/program/repair/edits/simple.hpp"
#include "grader/program/repair/edits/site.hpp"

namespace grader::repair {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

/// Those that are tried after the nearest.
Strings farther_signs(std::string_view written) {
    static const std::map<std::string_view, Strings> others{{"<", {">", "==", "!="}},
                                                            {"<=", {">=", "=="}},
                                                            {">", {"<", "==", "!="}},
                                                            {">=", {"<=", "=="}},
                                                            {"==", {"<=", ">="}},
                                                            {"===", {"<=", ">="}},
                                                            {"!=", {"<", ">"}},
                                                            {"+", {"*"}},
                                                            {"*", {"+"}},
                                                            {"/", {"%"}},
                                                            {"%", {"/"}},
                                                            {"=", {"+="}},
                                                            {"+=", {"=", "*="}},
                                                            {"-=", {"="}},
                                                            {"*=", {"+=", "="}},
                                                            {"++", {"--"}},
                                                            {"--", {"++"}}};
    const auto found = others.find(written);
    return found == others.end() ? Strings{} : found->second;
}

bool is_logic(const Node& node) {
    return node.is(Role::operation) && is_among(node.sign().text(), {"and", "or", "&&", "||"});
}

/// The loop in whose header a node stands.
Node loop_headed_by(const Node& node) {
    const Node loop = node.enclosing({Role::loop, Role::each_loop});
    return loop.part(Part::body).contains(node) ? Node() : loop;
}

const Flaw& flaw_of_sign(const Node& node, std::string_view from, std::string_view to) {
    if (node.is({Role::assignment, Role::unary})) {
        return flaws::updating;
    }
    if (is_logic(node)) {
        return flaws::logic;
    }
    if (!contains("<>=!", from.substr(0, 1))) {
        return flaws::arithmetic;
    }
    if (from.front() != to.front() || from.front() == '=' || from.front() == '!') {
        return flaws::comparison;
    }
    if (!loop_headed_by(node).is(Role::loop)) {
        return flaws::boundary;
    }
    return to.size() > from.size() ? flaws::too_soon : flaws::too_late;
}

/// What is wrong with a value that should be one more, or one less.
const Flaw& flaw_of_bound(const Node& value, bool grows) {
    const Node parent = value.parent();
    if (parent.is({Role::subscript, Role::index})) {
        return flaws::index;
    }
    const Node loop = loop_headed_by(value);
    if (!loop) {
        return flaws::off_by_one;
    }
    const std::vector<Node> siblings = parent.children();
    const bool is_last = siblings.back() == value;
    const std::string_view sign = parent.sign().text();
    const bool is_end = parent.is(Role::arguments) && is_last && siblings.size() < 3 &&
                        parent.parent() == loop.part(Part::value);
    if (is_end || (mend::is_comparison(parent) && is_last && contains("<>", sign.substr(0, 1)))) {
        return grows == (is_end || sign.starts_with('<')) ? flaws::too_soon : flaws::too_late;
    }
    return flaws::loop_range;
}

/// Whether ` + 1` can follow it without brackets, and often should.
bool is_whole_value(const Node& node) {
    const Node parent = node.parent();
    if (parent.is({Role::subscript, Role::assignment, Role::declarator})) {
        return parent.part(Part::value) == node;
    }
    return parent.is({Role::arguments, Role::argument, Role::index, Role::return_statement}) ||
           (parent.is(Role::operation) && mend::is_comparison(parent));
}

std::string moved_by_one(const Node& value, bool grows) {
    if (const auto number = parse_number(value.text())) {
        return format_number(*number + (grows ? 1 : -1));
    }
    if (value.is(Role::operation) && value.child(1).text() == "1" &&
        value.sign().text() == (grows ? "-" : "+")) {
        return std::string(value.child(0).text());
    }
    return std::string(value.text()) + (grows ? " + 1" : " - 1");
}

void change_operands(Site& site, const Node& node) {
    const Node left = node.child(0);
    const Node right = node.child(1);
    const std::string_view sign = node.sign().text();
    if (node.children().size() != 2 || sign == "<<" || sign == ">>" || mend::is_comparison(node)) {
        return;
    }
    if (is_logic(node) || site.scopes.may_be_whole(node) || node.table().is_script) {
        const Flaw& flaw = is_logic(node) ? flaws::logic : flaws::arithmetic;
        site.replace(node, std::string(left.text()), flaw, 0.6);
        site.replace(node, std::string(right.text()), flaw, 0.7);
    }
    if (sign == "-" || sign == "/" || sign == "%" ||
        (sign == "+" && !site.scopes.may_be_whole(node))) {
        site.add(node, swapping(left, right), flaws::order);
    }
    // Brackets that were forgotten, as in `a + b / 2`.
    const auto bracket = [&](const Node& first, const Node& last) {
        site.add(node, {{first.begin(), first.begin(), "("}, {last.end(), last.end(), ")"}},
                 is_logic(node) ? flaws::logic : flaws::arithmetic, 0.2);
    };
    if (right.is(Role::operation) && is_logic(right) == is_logic(node)) {
        bracket(left, right.child(0));
    }
    if (left.is(Role::operation) && is_logic(left) == is_logic(node) &&
        !mend::is_comparison(left)) {
        bracket(left.child(1), right);
    }
}

/// A condition that has the same wrong operator throughout holds one mistake.
void change_signs_together(Site& site, const Node& test) {
    std::map<std::string_view, std::vector<Node>> signs;
    for (const Node& node : test.find({Role::operation})) {
        if (is_logic(node) || mend::is_comparison(node)) {
            signs[node.sign().text()].push_back(node.sign());
        }
    }
    for (const auto& [from, same] : signs) {
        Strings others = same.size() > 1 ? nearest_signs(from) : Strings();
        if (same.size() > 1 && is_among(from, {"<", "<=", ">", ">="})) {
            others.push_back(farther_signs(from).front());
        }
        for (const std::string& to : others) {
            site.add(same.front(), replacing_each(same, to),
                     flaw_of_sign(same.front().parent(), from, to), 0.2);
        }
    }
}

}  // namespace

void change_signs(Site& site) {
    for (const Node& node : site.nodes({Role::operation, Role::assignment, Role::unary})) {
        const bool is_text = node.is(Role::operation) && !mend::is_comparison(node) &&
                             !is_logic(node) && !node.find({Role::string}).empty();
        for (const Node& sign : node.all_children()) {
            const std::string_view from = sign.text();
            if (!sign.is_token() || is_text) {
                continue;
            }
            if (node.is(Role::unary) && from != "++" && from != "--") {
                site.replace(node, std::string(node.child(0).text()),
                             from == "-" ? flaws::arithmetic : flaws::condition, -0.3);
                continue;
            }
            for (const std::string& to : nearest_signs(from)) {
                site.replace(sign, to, flaw_of_sign(node, from, to));
            }
            for (const std::string& to : farther_signs(from)) {
                const bool is_mirror = to == "<" || to == ">" || to == "<=" || to == ">=";
                site.replace(sign, to, flaw_of_sign(node, from, to), is_mirror ? 0.1 : 0.5);
            }
        }
        if (node.is(Role::operation)) {
            change_operands(site, node);
        }
    }
    for (const Node& node : site.nodes({Role::if_statement, Role::while_loop, Role::choice})) {
        const Node test = syntax::unbracketed(node.part(Part::condition));
        change_signs_together(site, test);
        if (test && !mend::is_comparison(test) && !test.is({Role::boolean, Role::number})) {
            site.replace(test, replace_all(site.idioms.negation, "TEST", test.text()),
                         flaws::condition);
        }
    }
}

void change_values(Site& site) {
    for (const Node& node : site.nodes(
             {Role::name, Role::number, Role::operation, Role::call, Role::member, Role::unary})) {
        if (is_whole_value(node) && site.scopes.may_be_whole(node)) {
            for (const bool grows : {true, false}) {
                const std::string moved = moved_by_one(node, grows);
                const Flaw& flaw = flaw_of_bound(node, grows);
                site.replace(node, moved, flaw, moved.size() > node.text().size() + 1 ? 0.4 : 0.1);
            }
        }
    }
    for (const Name& name : site.scopes.all()) {
        const auto holds = name.declared.table().type_named(name.type);
        const bool is_number =
            holds == syntax::ValueType::integer || holds == syntax::ValueType::decimal;
        const auto holds_it = [&](const Node& part) { return part.contains(name.declared); };
        if (name.is_unset && is_number && !site.idioms.checks_flow &&
            std::ranges::any_of(site.parts, holds_it)) {
            for (const char* start : {" = 0", " = 1"}) {
                site.add(name.declared, {{name.declared.end(), name.declared.end(), start}},
                         flaws::unset, start[3] == '0' ? 0.3 : 1);
            }
        }
    }
}

}  // namespace grader::repair
