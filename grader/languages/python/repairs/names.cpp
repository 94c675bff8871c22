#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "grader/base/pattern.hpp"
#include "grader/languages/python/repairs/repairs.hpp"

namespace grader::languages::python_mending {
namespace {

using mend::is_member_or_label;

std::set<std::string_view> bound_names(const Subject& subject) {
    std::set<std::string_view> names;
    for (const Node& name : syntax::identifiers(subject.root())) {
        if (is_binding(name)) {
            names.insert(name.text());
        }
    }
    return names;
}

bool is_built_in(std::string_view name) {
    static const RE2 names(
        "abs|all|any|bin|bool|chr|dict|dir|divmod|enumerate|eval|exit|filter|float|format|hash|"
        "help|hex|"
        "id|input|int|iter|len|list|map|max|min|next|open|ord|pow|print|quit|range|reversed|round|"
        "set|slice|sorted|str|sum|tuple|type|zip");
    return full_match(name, names);
}

std::string as_python_string(std::string_view text) {
    std::string escaped = replace_all(std::string(text), "\\", "\\\\");
    escaped = replace_all(replace_all(std::move(escaped), "\n", "\\n"), "\r", "\\r");
    return "'" + replace_all(std::move(escaped), "'", "\\'") + "'";
}

/// The first top-level statement that needs a function before its `def` has run.
Node first_early_use(const Subject& subject, const syntax::Subprogram& function) {
    for (const syntax::Call& call : subject.outline.calls()) {
        if (call.inside != nullptr || call.node.begin() > function.begin) {
            continue;
        }
        for (const syntax::Subprogram* target : call.targets) {
            // Through another function, the call may lie on a path that is not taken yet.
            const bool certain =
                target == &function ||
                (subject.outline.reaches(target, function) &&
                 (target->begin > call.node.begin() || subject.outline.is_main_program(target)));
            if (certain) {
                return call.node;
            }
        }
    }
    return {};
}

}  // namespace

bool is_binding(const Node& name) {
    Node target = name;
    while (target.parent().is({"pattern_list", "tuple_pattern", "list_pattern",
                               "list_splat_pattern", "dictionary_splat_pattern", "dotted_name"})) {
        target = target.parent();
    }
    const Node above = target.parent();
    return above.is({"parameters", "lambda_parameters", "as_pattern_target", "import_statement",
                     "import_from_statement", "aliased_import", "case_pattern",
                     "typed_parameter"}) ||
           (above.is({"assignment", "augmented_assignment", "for_statement", "for_in_clause",
                      "named_expression", "function_definition", "class_definition",
                      "default_parameter", "typed_default_parameter"}) &&
            above.child(0) == target);
}

Fixes methods_never_called(const Subject& subject) {
    static const RE2 method("lower|upper|strip|casefold|capitalize|title");
    Fixes found;
    for (const Node& node : subject.root().find({"attribute"})) {
        const Node name = node.field("attribute");
        const Node object = node.field("object");
        const Node above = node.parent();
        if (!full_match(name.text(), method) || above.is("call")) {
            continue;
        }
        // `book.title` and `range.lower` may be fields: the object must be text.
        const auto is_typed = [&](const Node& value) {
            return value.is("call") && subject.outline.does(syntax::Effect::reads_input, value) &&
                   value.text().starts_with("input");
        };
        const bool is_text =
            is_typed(object) ||
            std::ranges::any_of(subject.outline.variables(), [&](const auto& variable) {
                return variable.name == object.text() && is_typed(variable.value);
            });
        const bool stored =
            above.is("assignment") && (object.is("call") || above.child(0).text() == object.text());
        if (is_text &&
            (stored || above.is({"comparison_operator", "attribute", "return_statement"}))) {
            found.push_back({{"method_not_called",
                              fmt::format("`.{0}` does nothing until it is called: write `.{0}()`.",
                                          name.text())},
                             node,
                             {inserting(node.end(), "()")}});
        }
    }
    return found;
}

Fixes names_in_wrong_case(const Subject& subject) {
    const std::set<std::string_view> bound = bound_names(subject);
    Strings known = {"True", "False", "None",  "print", "input", "int",
                     "str",  "len",   "range", "exit",  "quit"};
    // Any name may come from `import *`, but hardly one of those above.
    if (subject.root().find({"wildcard_import"}).empty()) {
        for (const syntax::Subprogram& subprogram : subject.outline.subprograms()) {
            known.push_back(subprogram.name);
        }
        std::ranges::copy(subject.watched_names, std::back_inserter(known));
    }
    Fixes found;
    for (const Node& name : syntax::identifiers(subject.root())) {
        const auto meant = std::ranges::find(known, lower(name.text()), lower);
        if (meant == known.end() || std::ranges::count(known, name.text()) > 0 ||
            bound.contains(name.text()) || is_member_or_label(name)) {
            continue;
        }
        // `print(Total)` and `word == Total` may lack quotes instead.
        const Node above = name.parent();
        const bool maybe_text = std::ranges::count(subject.watched_names, *meant) > 0 &&
                                !(above.is("comparison_operator") && above.child(0) == name);
        // `Max` may be the student's own, but `max` is Python's.
        const bool maybe_built_in = is_built_in(name.text());
        if (!maybe_text && !maybe_built_in) {
            found.push_back({mend::wrong_capitals(*meant, std::string(name.text())),
                             name,
                             {replacing(name, *meant)}});
        }
    }
    return found;
}

Fixes calls_above_definitions(const Subject& subject) {
    const std::vector<Node> statements = subject.root().children();
    const auto host = std::ranges::find_if(statements, [](const Node& statement) {
        return is_simple_statement(statement) && !statement.is("future_import_statement") &&
               !statement.child(0).is("string");
    });
    if (host == statements.end()) {
        return {};
    }
    Fixes found;
    for (const syntax::Subprogram& function : subject.outline.subprograms()) {
        const Node use =
            function.node.parent() == subject.root() ? first_early_use(subject, function) : Node();
        if (!use || use.begin() < host->begin() || is_built_in(function.name) ||
            !subject.root().find({"wildcard_import"}).empty() ||
            std::ranges::count_if(syntax::identifiers(subject.root()), [&](const Node& name) {
                return name.text() == function.name && is_binding(name);
            }) > 1) {
            continue;
        }
        // Moving the lines would renumber them, so a copy of the definition is run early.
        const std::string copy = fmt::format("exec('\\n' * {} + {}); ", function.node.line() - 1,
                                             as_python_string(function.node.text()));
        found.push_back(
            {{"used_before_defined",
              fmt::format("`{}` is needed here, before Python has read its `def` on line {}. "
                          "Move the `def` above this line.",
                          function.name, function.node.line())},
             use,
             {inserting(host->begin(), copy)},
             false});
    }
    return found;
}

}  // namespace grader::languages::python_mending
