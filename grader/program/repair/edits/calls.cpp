#include <algorithm>

#include "grader/program/repair/edits/site.hpp"

namespace grader::repair {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

bool is_forgotten(const Site& site, const syntax::Subprogram& one) {
    const auto calls_it = [&](const syntax::Subprogram& user) {
        return std::ranges::count(user.uses, &one) > 0;
    };
    return (one.owner.empty() || one.is_static) && !one.is_entry && !one.is_stub &&
           !site.outline.main_reaches(one) &&
           std::ranges::none_of(site.outline.subprograms(), calls_it) &&
           std::ranges::none_of(site.clues.functions, [&](const std::string& name) {
               return syntax::same_name(name, one.name);
           });
}

void call_beside(Site& site, const syntax::Subprogram& forgotten, const Node& statement) {
    const std::string call = forgotten.name + "()" + site.idioms.ending;
    site.add(statement, site.before(statement, call), flaws::uncalled, 0.2);
    if (statements_of(statement.parent()).back() == statement &&
        !statement.is({Role::return_statement, Role::break_statement, Role::continue_statement})) {
        site.add(statement, site.after(statement, call), flaws::uncalled);
    }
}

}  // namespace

void add_calls(Site& site) {
    if (!site.clues.runs_main && site.clues.functions.empty()) {
        return;  // A check may be calling any of them itself.
    }
    for (const syntax::Subprogram& one : site.outline.subprograms()) {
        if (!is_forgotten(site, one)) {
            continue;
        }
        for (const Node& statement : site.statements()) {
            if (one.parameters.empty() && !one.node.contains(statement)) {
                call_beside(site, one, statement);
            }
        }
        for (const Node& node :
             site.nodes({Role::assignment, Role::declarator, Role::return_statement})) {
            const Node value =
                node.is(Role::return_statement) ? node.child(0) : node.part(Part::value);
            if (one.parameters.size() == 1 && !one.is_void && !one.node.contains(node) &&
                !syntax::identifiers(value).empty()) {
                site.replace(value, one.name + "(" + std::string(value.text()) + ")",
                             flaws::uncalled);
            }
        }
    }
}

}  // namespace grader::repair
