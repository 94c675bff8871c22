#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/program/mend/repairs.hpp"

namespace grader::mend {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;
using syntax::Subprogram;
using syntax::Variable;

bool is_handed_back(const Node& name) {
    const Node above = name.parent();
    if (above.is(Role::assignment) && above.part(Part::value) == name &&
        !above.part(Part::target).is(Role::name)) {
        return true;
    }
    // `return total == 0` hands back an answer, not the value.
    Node holder = name;
    do {
        holder = holder.enclosing({Role::return_statement, Role::operation});
    } while (holder.is(Role::operation) && !is_comparison(holder));
    return holder.is(Role::return_statement);
}

}  // namespace

bool Repairs::is_written(const Node& name) const {
    const Node above = name.parent();
    return syntax::is_increment(above) ||
           (above.is({Role::assignment, Role::declarator}) && above.part(Part::target) == name);
}

bool is_comparison(const Node& node) {
    static const RE2 sign("[=!]==?|[<>]=?|(not )?in|is( not)?");
    return node.is(Role::operation) && full_match(node.sign().text(), sign);
}

bool is_member_or_label(const Node& name) {
    const Node above = name.parent();
    return above.is(Role::qualified_name) || (above.is(Role::member) && above.child(0) != name) ||
           (above.is(Role::named_argument) && above.child(0) == name);
}

bool is_parameter(const Subject& subject, const Node& name) {
    const Subprogram* inside = subject.outline.enclosing(name);
    return inside != nullptr && std::ranges::any_of(inside->parameters, [&](const auto& parameter) {
               return parameter.name == name.text() && !contains(parameter.type, "&");
           });
}

Usage usage_of(const Subject& subject, const Subprogram* user, const std::string& name) {
    Usage usage;
    for (const Node& node : (user != nullptr ? user->body : subject.root()).find({Role::name})) {
        if (node.text() != name || subject.outline.enclosing(node) != user ||
            is_member_or_label(node)) {
            continue;
        }
        if (node.parent().is(Role::scope_statement)) {
            usage.declared_outer = true;
        } else if (subject.repairs.is_written(node)) {
            usage.writes.push_back(node);
        } else if (!node.parent().is(Role::declaration)) {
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
