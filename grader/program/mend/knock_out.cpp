#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/program/mend/repairs.hpp"

namespace grader::mend {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

/// Empty if none is known to fit the type.
std::string useless_value(const Traits& traits, const syntax::Outline& outline,
                          const std::string& type, const Node& value) {
    const auto is = [&](const std::string& types) { return full_match(type, RE2(types)); };
    if (!traits.no_value.empty()) {
        return traits.no_value;
    }
    if (is(traits.text_types) ||
        (is(traits.inferred_types) &&
         (value.is(Role::string) || outline.does(syntax::Effect::reads_input, value)))) {
        return "\"\"";
    }
    if (is(traits.truth_types)) {
        return value.text() == "false" ? "true" : "false";
    }
    return is(traits.whole_types) || (is(traits.inferred_types) && syntax::is_integer(value)) ? "-1"
                                                                                              : "";
}

}  // namespace

Edits Repairs::knock_out(const syntax::Outline& outline, int line) const {
    const auto spans = [&](const Node& node) {
        return node.line() <= line && line <= node.last_line();
    };
    Edits edits;
    const auto add = [&](const Edits& more) {
        edits.insert(edits.end(), more.begin(), more.end());
    };
    for (const Node& node : outline.tree().root().descendants()) {
        if (!spans(node)) {
            continue;
        }
        const Node condition = node.part(Part::condition);
        const bool in_header = line == node.line() || spans(condition);
        if (node.is({Role::if_statement, Role::do_loop}) && in_header) {
            edits.push_back(replaced(syntax::unbracketed(condition), traits_.never));
        } else if (node.is(Role::loop) && in_header) {
            add(run_once(node));
        } else if (node.is({Role::else_clause, Role::case_clause}) && line == node.line() &&
                   !node.child(0).is(Role::if_statement)) {
            for (const Node& statement : node.find({Role::expression_statement})) {
                add(silenced(outline, statement));
            }
        } else {
            add(silenced(outline, node));
        }
    }
    return edits;
}

Edits Repairs::silenced(const syntax::Outline& outline, const Node& statement) const {
    Edits edits;
    const auto spoil = [&](const std::string& type, const Node& value) {
        if (const std::string useless = useless_value(traits_, outline, type, value);
            value && !useless.empty()) {
            edits.push_back(replaced(value, useless));
        }
    };
    const Node inner = statement.child(0);
    const Node above = statement.parent();
    const syntax::Subprogram* inside = outline.enclosing(statement);
    if (statement.is(Role::expression_statement) && inner) {
        // A compiler may refuse a local that is read before it is set, so it keeps an assignment.
        const auto unset = std::ranges::find_if(outline.variables(), [&](const auto& variable) {
            return inner.is(Role::assignment) && variable.name == inner.child(0).text() &&
                   variable.inside == inside && !variable.value;
        });
        if (unset == outline.variables().end()) {
            return {replaced(statement, traits_.empty_statement)};
        }
        spoil(unset->type, inner.part(Part::value));
    } else if (statement.is(Role::declaration) && !above.is(Role::loop)) {
        for (const syntax::Variable& variable : outline.variables()) {
            if (variable.declaration == statement) {
                spoil(variable.type, variable.value);
            }
        }
    } else if (statement.is(Role::return_statement) && inner) {
        if (inside != nullptr && !inside->is_entry) {
            spoil(inside->return_type, inner);
        }
    } else if (statement.is(Role::return_statement) ||
               (statement.is({Role::break_statement, Role::continue_statement}) &&
                !above.is(Role::case_clause))) {
        edits.push_back(replaced(statement, traits_.empty_statement));
    }
    return edits;
}

Edits Repairs::run_once(const Node& loop) const {
    // `continue` now ends the round, and a body that ends in `return` stays legal.
    const Node body = loop.part(Part::body);
    return {inserting(body.begin(), "{ do { if (1 == 1) "),
            inserting(body.end(), " } while (1 == 0); break; }")};
}

}  // namespace grader::mend
