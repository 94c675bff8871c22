#include <fmt/format.h>

#include <algorithm>

#include "grader/program/mend/meaning/sharing.hpp"
#include "grader/program/mend/meaning/usage.hpp"

namespace grader::mend {
namespace {

using syntax::Grammar;
using syntax::Node;
using syntax::Subprogram;
using syntax::Variable;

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
    const bool tested_text = syntax::is_string(value) &&
                             usage.reads.front().begin() < usage.writes.back().begin() &&
                             usage.reads.front().parent().is("comparison_operator");
    const bool plain =
        tested_text || syntax::is_integer(value) || value.is({"true", "false", "boolean_literal"});
    const bool at_its_top = first.enclosing({"block", "compound_statement"}) == writer.body;
    return plain && (usage.writes.size() > 1 || !at_its_top);
}

/// Whether every call gives the parameter the variable of the same name.
bool always_given_namesake(const Subject& subject, const Subprogram& writer,
                           const syntax::Parameter& parameter) {
    const auto index = static_cast<std::size_t>(&parameter - writer.parameters.data());
    bool called = false;
    for (const syntax::Call& call : subject.outline.calls()) {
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

}  // namespace

Repairs local_copies(const Subject& subject) {
    Repairs found;
    for (const Subprogram& writer : subject.outline.subprograms()) {
        Strings names;
        Node first_write;
        for (const std::string& name : subject.watched_names) {
            const Usage usage = usage_of(subject, &writer, name);
            if (std::ranges::count(names, name) > 0 || !is_lost(subject, writer, name, usage)) {
                continue;
            }
            names.push_back(name);
            if (!first_write || usage.writes.front().begin() < first_write.begin()) {
                first_write = usage.writes.front();
            }
        }
        if (names.empty()) {
            continue;
        }
        const std::string explanation = fmt::format(
            "`{}` changes its own copy of `{}`, which the rest of the program never sees.",
            writer.name, join(names, "`, `"));
        Repair repair{{"local_copy", explanation}, first_write};
        share_variables(subject, writer, names, repair);
        if (!repair.edits.empty()) {
            found.push_back(std::move(repair));
        }
    }
    return found;
}

}  // namespace grader::mend
