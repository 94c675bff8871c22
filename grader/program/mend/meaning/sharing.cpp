#include "grader/program/mend/meaning/sharing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/program/mend/meaning/usage.hpp"

namespace grader::mend {
namespace {

using syntax::Grammar;
using syntax::Node;
using syntax::Subprogram;
using syntax::Variable;

syntax::Edit unshadowed_parameter(const Subject& subject, const syntax::Parameter& parameter) {
    const std::vector<Node> names = syntax::identifiers(parameter.node);
    const auto name = std::ranges::find(names, parameter.name, &Node::text);
    const Node place = name == names.end() ? parameter.node : *name;
    return subject.is(Grammar::cpp) ? inserting(place.begin(), "&")
                                    : inserting(place.end(), "_unused");
}

void share_in_python(const Subject& subject, const Subprogram& writer, const Strings& names,
                     Repair& repair) {
    const bool nested = writer.parent != nullptr &&
                        usage_of(subject, writer.parent, names.front()).local != nullptr;
    const std::string statement = (nested ? "nonlocal " : "global ") + join(names, ", ");
    repair.slip.explanation += fmt::format(" Start `{}` with `{}`.", writer.name, statement);
    repair.shown = false;
    const Node first = writer.body.child(0);
    if (first.is("expression_statement") && first.child(0).is("string")) {
        repair.edits.push_back(inserting(first.end(), "; " + statement));
    } else if (is_simple_statement(first)) {
        repair.edits.push_back(inserting(first.begin(), statement + "; "));
    } else if (nested) {
        repair.edits.clear();
    } else {
        // No line has room for the statement, and adding one would renumber the rest.
        for (const std::string& name : names) {
            for (const Node& write : usage_of(subject, &writer, name).writes) {
                repair.edits.push_back(replacing(write, fmt::format("globals()['{}']", name)));
            }
        }
    }
}

/// Turns `int a = 0, b;` into `a = 0; ;`, keeping the type for names that are not to be shared.
void share_declarations(const Subject& subject, const Subprogram& writer, const Strings& names,
                        Repair& repair) {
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
        repair.edits.push_back(
            {from,
             shared && !variable.value ? variable.name_node.end() : variable.name_node.begin(),
             (first ? "" : "; ") +
                 std::string(static_cast<std::size_t>(std::ranges::count(gap, '\n')), '\n') +
                 (shared ? "" : variable.type + " ")});
        previous = variable.declaration;
    }
}

}  // namespace

void share_variables(const Subject& subject, const Subprogram& writer, const Strings& names,
                     Repair& repair) {
    for (const std::string& name : names) {
        if (const syntax::Parameter* parameter = usage_of(subject, &writer, name).parameter) {
            repair.edits.push_back(unshadowed_parameter(subject, *parameter));
            repair.shown = false;
        }
    }
    if (subject.is(Grammar::python)) {
        share_in_python(subject, writer, names, repair);
    } else {
        share_declarations(subject, writer, names, repair);
    }
}

}  // namespace grader::mend
