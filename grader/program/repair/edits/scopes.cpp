#include "grader/program/repair/edits/scopes.hpp"

#include <algorithm>

#include "grader/program/mend/meaning/fix.hpp"

namespace grader::repair {

using syntax::Node;
using syntax::Part;
using syntax::Role;

Scopes::Scopes(const syntax::Outline& outline) : outline_(outline) {
    const Node root = outline.tree().root();
    const bool is_script = outline.tree().table().is_script;
    const auto add_parameters = [&](const std::vector<syntax::Parameter>& all, const Node& scope,
                                    bool are_numbered) {
        int place = 0;
        for (const syntax::Parameter& one : all) {
            const bool is_array = !is_script && !one.type.ends_with(']') &&
                                  one.node.text().find_first_of("[*") != std::string_view::npos;
            names_.push_back({one.name, is_script ? "" : one.type + (is_array ? "[]" : ""),
                              one.node, scope, are_numbered ? place++ : -1});
        }
    };
    const auto function_around = [&](const Node& node) {
        const syntax::Subprogram* inside = outline.enclosing(node);
        return inside == nullptr ? root : inside->node;
    };
    for (const syntax::Subprogram& subprogram : outline.subprograms()) {
        add_parameters(subprogram.parameters, subprogram.node, true);
    }
    for (const Node& lambda : root.find({Role::lambda})) {
        add_parameters(syntax::parameters_of(lambda), lambda, false);
    }
    for (const syntax::Variable& one : outline.variables()) {
        const bool is_local = one.scope == syntax::Variable::Scope::local;
        if (!is_script) {
            names_.push_back({one.name, one.type, one.name_node, one.declaration.parent(), -1,
                              is_local && !one.value});
        } else if (one.scope != syntax::Variable::Scope::field) {
            names_.push_back(
                {one.name, "", one.name_node, is_local ? function_around(one.name_node) : root});
        }
    }
    for (const Node& loop : root.find({Role::each_loop})) {
        const Node scope = !loop.is(Role::loop)                         ? loop.parent()
                           : outline.tree().table().blocks_are_indented ? function_around(loop)
                                                                        : loop;
        for (const Node& name : syntax::identifiers(loop.part(Part::target))) {
            names_.push_back(
                {std::string(name.text()), std::string(loop.part(Part::type).text()), name, scope});
        }
    }
    std::ranges::stable_sort(names_, {},
                             [](const Name& one) { return one.scope.end() - one.scope.begin(); });
}

bool Scopes::is_visible(const Name& name, const Node& place) const {
    return name.scope.contains(place) &&
           (name.declared.begin() <= place.begin() || outline_.tree().table().is_script ||
            name.scope.is(Role::group));
}

std::vector<const Name*> Scopes::visible_at(const Node& place) const {
    std::vector<const Name*> visible;
    for (const Name& name : names_) {
        if (is_visible(name, place) && std::ranges::count(visible, name.text, &Name::text) == 0) {
            visible.push_back(&name);
        }
    }
    return visible;
}

const Name* Scopes::meant_by(const Node& name) const {
    const std::string_view text = name.text();
    const auto found = std::ranges::find_if(
        names_, [&](const Name& one) { return one.text == text && is_visible(one, name); });
    return found == names_.end() ? nullptr : &*found;
}

bool Scopes::may_be_whole(const Node& expression) const {
    const syntax::SyntaxTable& table = outline_.tree().table();
    if (expression.is(Role::name)) {
        const Name* name = meant_by(expression);
        return name != nullptr &&
               (name->type.empty() || table.type_named(name->type) == syntax::ValueType::integer);
    }
    if (expression.is({Role::operation, Role::brackets})) {
        return !mend::is_comparison(expression) &&
               expression.sign().text().find_first_not_of("+-*/%(") == std::string_view::npos &&
               std::ranges::any_of(expression.children(),
                                   [&](const Node& one) { return may_be_whole(one); }) &&
               expression.find({Role::string, Role::list}).empty();
    }
    return syntax::is_integer(expression) || syntax::matches(expression.text(), table.length);
}

bool is_plain_name(const Node& node) {
    if (!node.is(Role::name) || mend::is_member_or_label(node)) {
        return false;
    }
    const Node parent = node.parent();
    return !(parent.is({Role::call, Role::creation}) && parent.part(Part::callee) == node) &&
           !parent.is({Role::subprogram, Role::class_definition, Role::parameters, Role::parameter,
                       Role::prototype, Role::scope_statement, Role::qualified_name});
}

}  // namespace grader::repair
