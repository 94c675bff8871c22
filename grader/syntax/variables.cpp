#include <algorithm>
#include <set>

#include "grader/syntax/gather.hpp"

namespace grader::syntax {
namespace {

/// Each target with its value, which is null if that cannot be told: `a, b = 1, 2` has two.
std::vector<std::pair<Node, Node>> bindings(const Node& target, const Node& value) {
    if (!target.is(Role::targets)) {
        return {{target, value}};
    }
    const std::vector<Node> targets = target.children();
    const std::vector<Node> values = value.children();
    const bool paired = value.is({Role::tuple, Role::list}) && !value.is(Role::comprehension) &&
                        values.size() == targets.size();
    std::vector<std::pair<Node, Node>> all;
    all.reserve(targets.size());
    for (std::size_t index = 0; index < targets.size(); ++index) {
        all.emplace_back(targets[index], paired ? values[index] : Node());
    }
    return all;
}

class VariableGatherer {
public:
    explicit VariableGatherer(const Outline& outline) : outline_(outline) {
        const Node root = outline.tree().root();
        for (const Node& holder : root.find({Role::declaration, Role::property})) {
            add_declared(holder);
        }
        if (table_.undeclared == Undeclared::nothing) {
            return;
        }
        for (const Node& statement : root.find({Role::scope_statement})) {
            for (const Node& name : statement.children()) {
                auto& names = statement.is(Role::global_statement) ? globals_ : seen_locals_;
                names.emplace(outline.enclosing(statement), name.text());
            }
        }
        for (const Node& assignment : root.find({Role::assignment})) {
            if (is_plain_assignment(assignment)) {
                for (const auto& [target, value] :
                     bindings(assignment.part(Part::target), assigned_value(assignment))) {
                    add_assigned(assignment, target, value);
                }
            }
        }
        std::ranges::stable_sort(found_, {},
                                 [](const Variable& one) { return one.name_node.begin(); });
    }

    std::vector<Variable> take() {
        for (Variable& variable : found_) {
            variable.holds = type_held_by(variable);
        }
        return std::move(found_);
    }

private:
    ValueType type_held_by(const Variable& variable) const {
        for (const std::string_view name :
             {std::string_view(variable.type), variable.value.part(Part::callee).text()}) {
            // A student's own class may have the name of one of the library's.
            if (name != variable.owner && table_.type_named(name) != ValueType::unknown) {
                return table_.type_named(name);
            }
        }
        if (variable.value.is(Role::dictionary)) {
            return ValueType::dictionary;
        }
        // After a type, braces may hold any first value.
        return variable.value.is(Role::list) && variable.type.empty() ? ValueType::collection
                                                                      : ValueType::unknown;
    }

    Variable placed(const Node& name, const Node& declaration, const Node& value) const {
        Variable variable{std::string(name.text()), "", name, declaration, value};
        variable.inside = outline_.enclosing(name);
        const Node owner = declaration.enclosing({Role::class_definition});
        variable.owner = owner.part(Part::name).text();
        if (variable.inside != nullptr) {
            variable.scope = Variable::Scope::local;
        } else if (owner) {
            variable.scope = Variable::Scope::field;
        }
        return variable;
    }

    /// `holder` has the type and the declarators, and may lie inside the whole declaration.
    void add_declared(const Node& holder) {
        const Node type = holder.part(Part::type);
        const Node declaration = holder.parent().is(Role::declaration) ? holder.parent() : holder;
        // In a subprogram, `Account mine(name, sum);` parses as a prototype, but makes an object.
        const bool may_construct =
            holder.parent().is({Role::block, Role::case_clause}) && type.is(Role::type_name);
        const std::vector<Node> parts = holder.all_children();
        for (std::size_t index = 0; index < parts.size(); ++index) {
            const Node& part = parts[index];
            if (part.begin() < type.end() || (index > 0 && parts[index - 1].text() == "=") ||
                (part.is(Role::prototype) && !may_construct) ||
                part.part(Part::name).is(Role::prototype)) {
                continue;
            }
            Node value = part.part(Part::value);
            if (index + 2 < parts.size() && parts[index + 1].text() == "=") {
                value = parts[index + 2];
            } else if (index + 1 < parts.size() && parts[index + 1].is(Role::list)) {
                value = parts[index + 1];
            }
            for (const auto& [name, given] : bindings(declared_name(part), value)) {
                if (name.is(Role::name) && !given.is(Role::lambda)) {
                    found_.push_back(declared(placed(name, declaration, given), type));
                    is_first(found_.back());
                }
            }
        }
    }

    Variable declared(Variable variable, const Node& type) const {
        const Node declarator = variable.name_node.parent();
        variable.type = type.text();
        if (outline_.tree().text()[variable.name_node.end()] == '[') {
            variable.type += "[]";
        } else if (declarator.is(Role::declarator) && declarator.text().find_first_of("*&") == 0) {
            variable.type += declarator.text().front();
        }
        variable.is_static = has_modifier(variable.declaration, table_.static_word);
        variable.is_constant = std::ranges::any_of(
            table_.constant_words,
            [&](std::string_view word) { return has_modifier(variable.declaration, word); });
        return variable;
    }

    void add_assigned(const Node& assignment, const Node& target, const Node& value) {
        const bool member =
            target.is(Role::member) && target.part(Part::object).text() == table_.self;
        if ((!member && !target.is(Role::name)) || value.is(Role::lambda)) {
            return;
        }
        Variable variable = placed(last_name(target), assignment, value);
        variable.type = assignment.part(Part::type).text();
        if (member) {
            variable.scope = Variable::Scope::field;
        } else if (table_.undeclared == Undeclared::global && is_declared(variable)) {
            return;
        } else if (table_.undeclared == Undeclared::global ||
                   globals_.contains({variable.inside, variable.name})) {
            variable.scope = Variable::Scope::global;
        }
        variable.is_static = !member && variable.scope == Variable::Scope::field;
        if (is_first(variable)) {
            found_.push_back(std::move(variable));
        } else if (variable.scope == Variable::Scope::global &&
                   !assignment.enclosing({Role::block})) {
            prefer_top_level(variable);
        }
    }

    /// As a local or a parameter of a subprogram about it.
    bool is_declared(const Variable& variable) const {
        for (const Subprogram* scope = variable.inside; scope != nullptr; scope = scope->parent) {
            if (seen_locals_.contains({scope, variable.name}) ||
                std::ranges::count(scope->parameters, variable.name, &Parameter::name) > 0) {
                return true;
            }
        }
        return false;
    }

    bool is_first(const Variable& variable) {
        if (variable.scope == Variable::Scope::local) {
            return seen_locals_.emplace(variable.inside, variable.name).second;
        }
        const bool field = variable.scope == Variable::Scope::field;
        return seen_others_.emplace(field ? variable.owner : "", variable.name).second;
    }

    /// The top level runs before a function that stands above it.
    void prefer_top_level(const Variable& variable) {
        const auto removed = std::erase_if(found_, [&](const Variable& earlier) {
            return earlier.name == variable.name && earlier.scope == Variable::Scope::global &&
                   earlier.inside != nullptr;
        });
        if (removed > 0) {
            found_.push_back(variable);
        }
    }

    const Outline& outline_;
    const SyntaxTable& table_ = outline_.tree().table();
    std::set<std::pair<const Subprogram*, std::string>> globals_;
    std::set<std::pair<const Subprogram*, std::string>> seen_locals_;
    std::set<std::pair<std::string, std::string>> seen_others_;
    std::vector<Variable> found_;
};

}  // namespace

std::vector<Variable> gather_variables(const Outline& outline) {
    return VariableGatherer(outline).take();
}

}  // namespace grader::syntax
