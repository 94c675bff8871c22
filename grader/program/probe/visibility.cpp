#include "grader/program/probe/visibility.hpp"

#include <algorithm>

namespace grader::probe {

using syntax::Node;
using syntax::Role;
using syntax::Subprogram;
using syntax::Variable;

bool has_parameter(const Subprogram* inside, const std::string& name) {
    return inside != nullptr &&
           std::ranges::count(inside->parameters, name, &syntax::Parameter::name) > 0;
}

bool Visibility::has_value(const Variable& variable, std::size_t at) const {
    if (variable.value || dialect_.reads_unset_variables) {
        return true;
    }
    const Node block = variable.declaration.enclosing({Role::block, Role::file});
    return std::ranges::any_of(block.children(), [&](const Node& statement) {
        return statement.end() <= at && statement.is({Role::expression_statement, Role::wrapper}) &&
               std::ranges::count(assigned_in(statement), variable.name) > 0;
    });
}

bool Visibility::in_scope(const Variable& variable, const Subprogram* inside,
                          std::size_t at) const {
    const bool declared = variable.declaration.end() <= at;
    if (variable.scope == Variable::Scope::field) {
        return inside != nullptr && inside->owner == variable.owner &&
               (variable.is_static || !inside->is_static);
    }
    if (variable.scope == Variable::Scope::global) {
        return dialect_.globals_are_locals && inside == nullptr
                   ? declared && has_value(variable, at)
                   : declared &&
                         (inside == nullptr || !inside->is_static || !dialect_.globals_are_locals);
    }
    const Node block = variable.declaration.enclosing({Role::block});
    return declared && at < block.end() && has_value(variable, at);
}

bool Visibility::sees_slots(const Subprogram* inside, std::size_t at) const {
    return !slots_.empty() && std::ranges::all_of(slots_, [&](const Slot& slot) {
        return has_parameter(inside, slot.variable) ||
               std::ranges::any_of(outline_.variables(), [&](const Variable& variable) {
                   return variable.name == slot.variable && in_scope(variable, inside, at);
               });
    });
}

std::optional<std::string> Visibility::way_to_slots(const Subprogram* inside,
                                                    std::size_t at) const {
    if (sees_slots(inside, at)) {
        return "";
    }
    const Node body = inside != nullptr ? inside->body : outline_.tree().root();
    for (const Node& access : body.find({Role::member})) {
        const Node object = access.child(0);
        const Node field = access.child(1);
        const std::string name(object.text());
        const auto is_the_object = [&](const Variable& one) {
            return one.name == name && in_scope(one, inside, at);
        };
        const auto is_changeable = [&](const syntax::Parameter& one) {
            return one.name == name && !one.is_read_only;
        };
        if (object.is(Role::name) &&
            std::ranges::count(slots_, field.text(), &Slot::variable) > 0 &&
            (std::ranges::any_of(outline_.variables(), is_the_object) ||
             (inside != nullptr && std::ranges::any_of(inside->parameters, is_changeable)))) {
            return std::string(access.text().substr(0, field.begin() - access.begin()));
        }
    }
    return std::nullopt;
}

bool Visibility::only_reads_copies(const Subprogram* inside) const {
    if (inside == nullptr || !has_parameter(inside, slots_.front().variable) ||
        slots_.front().kind != Slot::Kind::plain) {
        return false;
    }
    const Strings assigned = assigned_in(inside->body);
    return std::ranges::none_of(
        slots_, [&](const Slot& slot) { return std::ranges::count(assigned, slot.variable) > 0; });
}

}  // namespace grader::probe
