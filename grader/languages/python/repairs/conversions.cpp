// Typed text that is used as a number.
#include <fmt/core.h>

#include <algorithm>

#include "grader/languages/python/repairs/repairs.hpp"

namespace grader::languages::python_mending {
namespace {

using syntax::matches;

std::vector<Node> values_of(const Subject& subject, std::string_view name) {
    std::vector<Node> values;
    for (const Node& assignment : subject.root().find({"assignment"})) {
        if (assignment.field("left").text() == name) {
            values.push_back(syntax::unbracketed(assignment.field("right")));
        }
    }
    return values;
}

bool is_numeric(const Subject& subject, const Node& written, int depth = 0) {
    const Node node = syntax::unbracketed(written);
    if (node.is("call")) {
        return matches(node.field("function").text(),
                       R"(int|float|len|round|(random\.)?(randint|randrange))");
    }
    if (node.is({"binary_operator", "unary_operator"})) {
        return std::ranges::all_of(
            node.children(), [&](const Node& part) { return is_numeric(subject, part, depth); });
    }
    if (node.is("identifier") && depth < 2) {
        const std::vector<Node> values = values_of(subject, node.text());
        return !values.empty() && std::ranges::all_of(values, [&](const Node& value) {
            return is_numeric(subject, value, depth + 1);
        });
    }
    return node.is({"integer", "float"});
}

bool is_bare_input(const Node& value) {
    return value.is("call") && value.field("function").text() == "input";
}

/// What one use of a variable shows it to be meant as.
enum class Use { either, text, number };

Use use_of(const Subject& subject, const Node& name) {
    const Node above = name.parent();
    if (above.is({"attribute", "subscript", "for_statement"}) ||
        (above.is("argument_list") && above.parent().field("function").text() != "print" &&
         !matches(above.parent().field("function").text(), R"(str|.*\.(format|append))"))) {
        return Use::text;  // It is converted, or may be where it is handed on.
    }
    if (!above.is({"comparison_operator", "binary_operator"})) {
        return Use::either;
    }
    const Node other = above.child(above.child(0) == name ? 1 : 0);
    if (!other.find({"string"}).empty()) {
        return Use::text;
    }
    // `"*" * n` is sound, and so is `reply == 1` beside `reply == "1"`.
    const bool repeats =
        above.sign().text() == "*" && !other.is("float") && !other.is("identifier");
    // In `reply == tea`, where `tea` is only ever 0 or 1, it is the quotes that are missing.
    const bool is_plain =
        other.is("integer") ||
        (other.is("identifier") &&
         std::ranges::all_of(values_of(subject, other.text()),
                             [](const Node& value) { return value.is("integer"); }));
    const bool is_menu = is_plain && matches(above.sign().text(), "[=!]=");
    return is_numeric(subject, other) && !repeats && !is_menu ? Use::number : Use::either;
}

}  // namespace

Fixes inputs_never_converted(const Subject& subject) {
    Fixes fixes;
    for (const Node& assignment : subject.root().find({"assignment"})) {
        const Node target = assignment.field("left");
        const Node value = assignment.field("right");
        if (!target.is("identifier") || !is_bare_input(value)) {
            continue;
        }
        std::vector<Use> uses;
        for (const Node& name : syntax::identifiers(subject.root())) {
            if (name.text() == target.text()) {
                uses.push_back(use_of(subject, name));
            }
        }
        if (std::ranges::count(uses, Use::number) > 0 && std::ranges::count(uses, Use::text) == 0) {
            // Whether it is whole is not known, and either would be wrong for the other.
            fixes.push_back(
                {{"not_converted",
                  fmt::format("`input` gives text, but `{}` is used as a number. Turn it into one "
                              "with `int(...)` or `float(...)`.",
                              target.text())},
                 value,
                 {inserting(value.begin(), "(lambda t: float(t) if '.' in t else int(t))("),
                  inserting(value.end(), ")")},
                 false});
        }
    }
    return fixes;
}

}  // namespace grader::languages::python_mending
