#include <algorithm>
#include <set>

#include "grader/syntax/gather.hpp"

namespace grader::syntax {
namespace {

Variable placed(const Outline& outline, const Node& name, const Node& declaration) {
    Variable variable;
    variable.name = name.text();
    variable.name_node = name;
    variable.declaration = declaration;
    variable.inside = outline.enclosing(name);
    const Node owner = enclosing_class(declaration);
    variable.owner = owner.field("name").text();
    if (variable.inside != nullptr) {
        variable.scope = Variable::Scope::local;
    } else if (owner) {
        variable.scope = Variable::Scope::field;
    }
    return variable;
}

bool names_a_lambda(const Node& value) {
    return value.is({"lambda", "lambda_expression"});
}

class PythonVariables {
public:
    explicit PythonVariables(const Outline& outline) : outline_(outline) {
        const Node root = outline.tree().root();
        for (const Node& statement : root.find({"global_statement", "nonlocal_statement"})) {
            for (const Node& name : statement.children()) {
                auto& names = statement.is("global_statement") ? globals_ : seen_locals_;
                names.emplace(outline.enclosing(statement), name.text());
            }
        }
        for (const Node& assignment : root.find({"assignment"})) {
            Node value = assignment.field("right");
            while (value.is("assignment")) {
                value = value.field("right");
            }
            bind(assignment, assignment.field("left"), value);
        }
    }

    std::vector<Variable> take() { return std::move(found_); }

private:
    void bind(const Node& assignment, const Node& target, const Node& value) {
        if (!target.is({"pattern_list", "tuple_pattern", "list_pattern"})) {
            add(assignment, target, value);
            return;
        }
        const std::vector<Node> targets = target.children();
        const std::vector<Node> values = value.children();
        const bool paired =
            value.is({"expression_list", "tuple", "list"}) && values.size() == targets.size();
        for (std::size_t index = 0; index < targets.size(); ++index) {
            add(assignment, targets[index], paired ? values[index] : Node());
        }
    }

    void add(const Node& assignment, const Node& target, const Node& value) {
        const bool member = target.is("attribute") && target.field("object").text() == "self";
        if ((!member && !target.is("identifier")) || names_a_lambda(value)) {
            return;
        }
        Variable variable = placed(outline_, last_name(target), assignment);
        variable.value = value;
        variable.type = assignment.field("type").text();
        if (member) {
            variable.scope = Variable::Scope::field;
        } else if (globals_.contains({variable.inside, variable.name})) {
            variable.scope = Variable::Scope::global;
        }
        variable.is_static = !member && variable.scope == Variable::Scope::field;
        if (is_first(variable)) {
            found_.push_back(std::move(variable));
        } else if (variable.scope == Variable::Scope::global && !assignment.enclosing({"block"})) {
            prefer_top_level(variable);
        }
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
    std::set<std::pair<const Subprogram*, std::string>> globals_;
    std::set<std::pair<const Subprogram*, std::string>> seen_locals_;
    std::set<std::pair<std::string, std::string>> seen_others_;
    std::vector<Variable> found_;
};

/// `holder` has the type and the declarators; in C# it lies inside the declaration.
void add_declared(const Outline& outline, const Node& holder, std::vector<Variable>& found) {
    const Node type = holder.field("type");
    const bool wrapped = holder.is("variable_declaration") && !holder.parent().is("for_statement");
    const Node declaration = wrapped ? holder.parent() : holder;
    const std::vector<Node> parts = holder.all_children();
    for (std::size_t index = 1; index < parts.size(); ++index) {
        const Node& part = parts[index];
        const Node name = declared_name(part);
        if (!type || part.begin() < type.end() || parts[index - 1].is("=") ||
            !name.is({"identifier", "field_identifier"}) || part.is("function_declarator") ||
            part.field("declarator").is("function_declarator")) {
            continue;
        }
        Variable variable = placed(outline, name, declaration);
        variable.value = initial_value(part);
        if (index + 2 < parts.size() && parts[index + 1].is("=")) {
            variable.value = parts[index + 2];
        } else if (index + 1 < parts.size() && parts[index + 1].is("initializer_list")) {
            variable.value = parts[index + 1];
        }
        variable.type = type.text();
        if (outline.tree().text()[name.end()] == '[') {
            variable.type += "[]";
        } else if (name.parent().is({"pointer_declarator", "reference_declarator"})) {
            variable.type += name.parent().text().front();
        }
        variable.is_static = has_modifier(declaration, "static");
        variable.is_constant = std::ranges::any_of(
            Types{"const", "constexpr", "final", "readonly"},
            [&](std::string_view word) { return has_modifier(declaration, word); });
        if (!names_a_lambda(variable.value)) {
            found.push_back(std::move(variable));
        }
    }
}

}  // namespace

std::vector<Variable> gather_variables(const Outline& outline) {
    if (outline.tree().grammar() == Grammar::python) {
        return PythonVariables(outline).take();
    }
    std::vector<Variable> found;
    for (const Node& holder : outline.tree().root().find(
             {"declaration", "field_declaration", "local_variable_declaration",
              "variable_declaration", "property_declaration"})) {
        add_declared(outline, holder, found);
    }
    return found;
}

}  // namespace grader::syntax
