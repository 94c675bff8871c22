#include <fmt/format.h>

#include <algorithm>

#include "grader/mend/meaning/finding.hpp"

namespace grader::mend {
namespace {

using source::Grammar;
using source::Node;
using source::Subprogram;
using source::Variable;

/// How one subprogram (or the top level) uses one plain name.
struct Usage {
    std::vector<Node> writes;  ///< Declarations with a value too.
    std::vector<Node> reads;
    const source::Parameter* parameter = nullptr;
    const Variable* local = nullptr;
    bool declared_outer = false;  ///< `global` or `nonlocal`.
    bool handed_back = false;     ///< Returned, or copied into a field.
};

bool is_written(const Node& name) {
    const Node above = name.parent();
    return is_binding(name) || above.is({"update_expression", "postfix_unary_expression"}) ||
           (above.is({"assignment_expression", "init_declarator", "variable_declarator"}) &&
            above.child(0) == name);
}

bool is_member(const Node& name) {
    const Node above = name.parent();
    return above.is("qualified_identifier") ||
           (above.is({"attribute", "field_access", "member_access_expression"}) &&
            above.child(0) != name) ||
           (above.is("keyword_argument") && above.child(0) == name);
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

Usage usage_of(const Subject& subject, const Subprogram* user, const std::string& name) {
    Usage usage;
    for (const Node& node : (user != nullptr ? user->body : subject.root()).find({"identifier"})) {
        if (node.text() != name || subject.outline.enclosing(node) != user || is_member(node)) {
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
        const auto parameter = std::ranges::find(user->parameters, name, &source::Parameter::name);
        usage.parameter = parameter == user->parameters.end() ? nullptr : &*parameter;
    }
    return usage;
}

bool others_read_the_outer_one(const Subject& subject, const Subprogram& writer,
                               const std::string& name) {
    const auto reads_it = [&](const Subprogram* other) {
        const Usage usage = usage_of(subject, other, name);
        const bool has_own = other != nullptr && other != writer.parent && !usage.declared_outer &&
                             (usage.local != nullptr || usage.parameter != nullptr ||
                              (subject.is(Grammar::python) && !usage.writes.empty()));
        // A function inside the writer sees the writer's own variables.
        const bool nested = other != nullptr && other->parent == &writer && !usage.declared_outer;
        return other != &writer && !nested && !usage.reads.empty() && !has_own;
    };
    return reads_it(nullptr) ||
           std::ranges::any_of(subject.outline.subprograms(),
                               [&](const Subprogram& one) { return reads_it(&one); });
}

/// A local that is worked out afresh and then used is only a namesake.
bool changes_the_state(const Subprogram& writer, const Usage& usage) {
    const auto is_loop_counter = [](const Node& name) {
        return !name.enclosing({"assignment", "augmented_assignment", "expression_statement",
                                "declaration", "local_variable_declaration",
                                "local_declaration_statement"}) ||
               name.parent().is({"for_in_clause", "named_expression"});
    };
    if (usage.writes.empty() || std::ranges::any_of(usage.writes, is_loop_counter)) {
        return false;
    }
    const Node first = usage.writes.front();
    const Node statement =
        first.enclosing({"expression_statement", "init_declarator", "variable_declarator"});
    if (usage.reads.empty() || usage.reads.front().begin() < statement.end() ||
        first.parent().is("augmented_assignment")) {
        return true;
    }
    const Node value = usage.local != nullptr ? usage.local->value : Node();
    // Text may be a label, unless it is tested and then changed.
    const bool tested_text = source::is_string(value) &&
                             usage.reads.front().begin() < usage.writes.back().begin() &&
                             usage.reads.front().parent().is("comparison_operator");
    const bool plain =
        tested_text || source::is_integer(value) || value.is({"true", "false", "boolean_literal"});
    const bool at_its_top = first.enclosing({"block", "compound_statement"}) == writer.body;
    return plain && (usage.writes.size() > 1 || !at_its_top);
}

/// Whether every call gives the parameter the variable of the same name.
bool always_given_namesake(const Subject& subject, const Subprogram& writer,
                           const source::Parameter& parameter) {
    const auto index = static_cast<std::size_t>(&parameter - writer.parameters.data());
    bool called = false;
    for (const source::Call& call : subject.outline.calls()) {
        if (call.name == writer.name) {
            called = true;
            if (call.inside == &writer || index >= call.arguments.size() ||
                call.arguments[index].text() != parameter.name) {
                return false;
            }
        }
    }
    return called && parameter.type.find_first_of("&*[") == std::string::npos;
}

/// A parameter that is changed and then passed on, or used to work out a result, is at work.
bool is_lost_through_parameter(const Subject& subject, const Subprogram& writer,
                               const Usage& usage) {
    const bool gives_result =
        std::ranges::any_of(writer.body.find({"return_statement"}),
                            [](const Node& one) { return !one.children().empty(); });
    return !usage.writes.empty() && !gives_result &&
           always_given_namesake(subject, writer, *usage.parameter);
}

const Variable* outer_namesake(const Subject& subject, const std::string& name) {
    const std::vector<Variable>& all = subject.outline.variables();
    const auto found = std::ranges::find_if(all, [&](const Variable& variable) {
        return variable.name == name && variable.scope != Variable::Scope::local &&
               !variable.is_constant;
    });
    return found == all.end() ? nullptr : &*found;
}

bool is_lost(const Subject& subject, const Subprogram& writer, const std::string& name,
             const Usage& usage) {
    if (usage.declared_outer || usage.handed_back || usage.writes.empty()) {
        return false;
    }
    if (usage.parameter != nullptr) {
        const bool reachable = subject.is(Grammar::cpp) || outer_namesake(subject, name) != nullptr;
        return reachable && is_lost_through_parameter(subject, writer, usage) &&
               (!subject.outline.is_main_program(&writer) ||
                others_read_the_outer_one(subject, writer, name));
    }
    if (!subject.is(Grammar::python)) {
        const Variable* outer = outer_namesake(subject, name);
        if (usage.local == nullptr || outer == nullptr || outer->type != usage.local->type ||
            (outer->scope == Variable::Scope::field && !outer->is_static && writer.is_static)) {
            return false;
        }
    }
    // Python stops at a local that is read before it is set.
    const bool crashes = subject.is(Grammar::python) && outer_namesake(subject, name) != nullptr &&
                         !usage.reads.empty() &&
                         usage.reads.front().begin() < usage.writes.front().begin();
    return changes_the_state(writer, usage) &&
           (crashes || others_read_the_outer_one(subject, writer, name));
}

source::Edit unshadowed_parameter(const Subject& subject, const source::Parameter& parameter) {
    const std::vector<Node> names = source::identifiers(parameter.node);
    const auto name = std::ranges::find(names, parameter.name, &Node::text);
    const Node place = name == names.end() ? parameter.node : *name;
    return subject.is(Grammar::cpp) ? inserting(place.begin(), "&")
                                    : inserting(place.end(), "_unused");
}

void share_in_python(const Subject& subject, const Subprogram& writer, const Strings& names,
                     Finding& finding) {
    const bool nested = writer.parent != nullptr &&
                        usage_of(subject, writer.parent, names.front()).local != nullptr;
    const std::string statement = (nested ? "nonlocal " : "global ") + join(names, ", ");
    finding.slip.explanation += fmt::format(" Start `{}` with `{}`.", writer.name, statement);
    finding.shown = false;
    const Node first = writer.body.child(0);
    if (first.is("expression_statement") && first.child(0).is("string")) {
        finding.edits.push_back(inserting(first.end(), "; " + statement));
    } else if (is_simple_statement(first)) {
        finding.edits.push_back(inserting(first.begin(), statement + "; "));
    } else if (nested) {
        finding.edits.clear();
    } else {
        // No line has room for the statement, and adding one would renumber the rest.
        for (const std::string& name : names) {
            for (const Node& write : usage_of(subject, &writer, name).writes) {
                finding.edits.push_back(replacing(write, fmt::format("globals()['{}']", name)));
            }
        }
    }
}

/// Turns `int a = 0, b;` into `a = 0; ;`, keeping the type for names that are not to be shared.
void share_declarations(const Subject& subject, const Subprogram& writer, const Strings& names,
                        Finding& finding) {
    Node previous;
    for (const Variable& variable : subject.outline.variables()) {
        const bool concerned =
            std::ranges::any_of(subject.outline.variables(), [&](const Variable& other) {
                return other.declaration == variable.declaration &&
                       std::ranges::count(names, other.name) > 0;
            });
        if (variable.inside != &writer || !concerned) {
            continue;
        }
        const std::string_view text = subject.outline.tree().text();
        const bool first = variable.declaration != previous;
        const std::size_t from =
            first ? variable.declaration.begin() : text.rfind(',', variable.name_node.begin());
        const std::string_view gap = text.substr(from, variable.name_node.begin() - from);
        const bool shared = std::ranges::count(names, variable.name) > 0;
        finding.edits.push_back(
            {from,
             shared && !variable.value ? variable.name_node.end() : variable.name_node.begin(),
             (first ? "" : "; ") +
                 std::string(static_cast<std::size_t>(std::ranges::count(gap, '\n')), '\n') +
                 (shared ? "" : variable.type + " ")});
        previous = variable.declaration;
    }
}

}  // namespace

Findings local_copies(const Subject& subject) {
    Findings found;
    for (const Subprogram& writer : subject.outline.subprograms()) {
        Strings names;
        Finding finding;
        for (const std::string& name : subject.watched_names) {
            const Usage usage = usage_of(subject, &writer, name);
            if (std::ranges::count(names, name) > 0 || !is_lost(subject, writer, name, usage)) {
                continue;
            }
            names.push_back(name);
            if (!finding.place || usage.writes.front().begin() < finding.place.begin()) {
                finding.place = usage.writes.front();
            }
            if (usage.parameter != nullptr) {
                finding.edits.push_back(unshadowed_parameter(subject, *usage.parameter));
                finding.shown = false;
            }
        }
        if (names.empty()) {
            continue;
        }
        finding.slip = {
            "local_copy",
            fmt::format(
                "`{}` changes its own copy of `{}`, which the rest of the program never sees.",
                writer.name, join(names, "`, `"))};
        if (subject.is(Grammar::python)) {
            share_in_python(subject, writer, names, finding);
        } else {
            share_declarations(subject, writer, names, finding);
        }
        if (!finding.edits.empty()) {
            found.push_back(std::move(finding));
        }
    }
    return found;
}

}  // namespace grader::mend
