#include <fmt/format.h>

#include <algorithm>

#include "grader/program/mend/repairs.hpp"

namespace grader::mend {
namespace {

using syntax::Node;
using syntax::Role;
using syntax::Subprogram;
using syntax::Variable;

bool assigning_declares(const Subject& subject) {
    return subject.outline.tree().table().undeclared == syntax::Undeclared::local;
}

bool others_read_the_outer_one(const Subject& subject, const Subprogram& writer,
                               const std::string& name) {
    const auto reads_it = [&](const Subprogram* other) {
        const Usage usage = usage_of(subject, other, name);
        const bool has_own = other != nullptr && other != writer.parent && !usage.declared_outer &&
                             (usage.local != nullptr || usage.parameter != nullptr ||
                              (assigning_declares(subject) && !usage.writes.empty()));
        // A function inside the writer sees the writer's own variables.
        const bool nested = other != nullptr && other->parent == &writer && !usage.declared_outer;
        return other != &writer && !nested && !usage.reads.empty() && !has_own;
    };
    return reads_it(nullptr) ||
           std::ranges::any_of(subject.outline.subprograms(),
                               [&](const Subprogram& one) { return reads_it(&one); });
}

/// False of a local that is worked out afresh and then used, which only shares the name.
bool changes_the_state(const Subprogram& writer, const Usage& usage) {
    const auto is_loop_counter = [](const Node& name) {
        const Node holder = name.enclosing({Role::expression_statement, Role::declaration});
        return !holder || (holder.is(Role::declaration) && holder.parent().is(Role::loop)) ||
               name.parent().is(Role::each_loop) || name.parent().sign().text() == ":=";
    };
    if (usage.writes.empty() || std::ranges::any_of(usage.writes, is_loop_counter)) {
        return false;
    }
    const Node first = usage.writes.front();
    const Node statement = first.enclosing({Role::expression_statement, Role::declarator});
    if (usage.reads.empty() || usage.reads.front().begin() < statement.end() ||
        (first.parent().is(Role::assignment) && first.parent().sign().text() != "=")) {
        return true;
    }
    const Node value = usage.local != nullptr ? usage.local->value : Node();
    // Text may be a label, unless it is tested and then changed.
    const bool tested_text = value.is(Role::string) &&
                             usage.reads.front().begin() < usage.writes.back().begin() &&
                             is_comparison(usage.reads.front().parent());
    const bool plain = tested_text || syntax::is_integer(value) || value.is(Role::boolean);
    const bool at_its_top = first.enclosing({Role::block}) == writer.body;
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
        std::ranges::any_of(writer.body.find({Role::return_statement}),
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
        const bool reachable =
            subject.repairs.traits().has_references || outer_namesake(subject, name) != nullptr;
        return reachable && is_lost_through_parameter(subject, writer, usage) &&
               (!subject.outline.is_main_program(&writer) ||
                others_read_the_outer_one(subject, writer, name));
    }
    if (!assigning_declares(subject)) {
        const Variable* outer = outer_namesake(subject, name);
        if (usage.local == nullptr || outer == nullptr || outer->type != usage.local->type ||
            (outer->scope == Variable::Scope::field && !outer->is_static && writer.is_static)) {
            return false;
        }
    }
    // Such a language stops at a local that is read before it is set.
    const bool crashes = assigning_declares(subject) && outer_namesake(subject, name) != nullptr &&
                         !usage.reads.empty() &&
                         usage.reads.front().begin() < usage.writes.front().begin();
    return changes_the_state(writer, usage) &&
           (crashes || others_read_the_outer_one(subject, writer, name));
}

syntax::Edit unshadowed(const Subject& subject, const syntax::Parameter& parameter) {
    const std::vector<Node> names = syntax::identifiers(parameter.node);
    const auto name = std::ranges::find(names, parameter.name, &Node::text);
    const Node place = name == names.end() ? parameter.node : *name;
    return subject.repairs.traits().has_references ? inserting(place.begin(), "&")
                                                   : inserting(place.end(), "_unused");
}

}  // namespace

// Turns `int a = 0, b;` into `a = 0; ;`, keeping the type for names that are not to be shared.
void Repairs::share_variables(const Subject& subject, const Subprogram& writer,
                              const Strings& names, Fix& fix) const {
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
        const std::string type =
            variable.type.empty() ? std::string(variable.declaration.sign().text()) : variable.type;
        const bool shared = std::ranges::count(names, variable.name) > 0;
        fix.edits.push_back(
            {from,
             shared && !variable.value ? variable.name_node.end() : variable.name_node.begin(),
             (first ? "" : "; ") +
                 std::string(static_cast<std::size_t>(std::ranges::count(gap, '\n')), '\n') +
                 (shared ? "" : type + " ")});
        previous = variable.declaration;
    }
}

Fixes local_copies(const Subject& subject) {
    Fixes found;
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
        Fix fix{{"local_copy", explanation}, first_write};
        for (const std::string& name : names) {
            if (const syntax::Parameter* parameter = usage_of(subject, &writer, name).parameter) {
                fix.edits.push_back(unshadowed(subject, *parameter));
                fix.shown = false;
            }
        }
        subject.repairs.share_variables(subject, writer, names, fix);
        if (!fix.edits.empty()) {
            found.push_back(std::move(fix));
        }
    }
    return found;
}

}  // namespace grader::mend
