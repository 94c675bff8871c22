#include "grader/program/mend/repairs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/languages/java/java.hpp"

namespace grader::languages {
namespace {

using mend::Subject;
using syntax::Node;

/// `intern()`, or a method of the student's that returns nothing but literals.
bool gives_only_literals(const Subject& subject, const Node& invocation) {
    const std::string_view name = invocation.field("name").text();
    bool returns = false;
    for (const syntax::Subprogram& method : subject.outline.subprograms()) {
        if (method.name != name) {
            continue;
        }
        for (const Node& statement : method.body.find({"return_statement"})) {
            if (!syntax::is_string(syntax::unbracketed(statement.child(0)))) {
                return false;
            }
            returns = true;
        }
    }
    return returns || name == "intern";
}

/// Java keeps one copy of each literal, so `==` is right for these.
bool holds_only_literals(const Subject& subject, const Node& side) {
    if (!side.is("identifier")) {
        return gives_only_literals(subject, side);
    }
    const auto is_made = [&](const Node& given) {
        const std::vector<Node> makers =
            given.find({"method_invocation", "object_creation_expression"});
        const bool is_one_call = !makers.empty() && makers.front() == given.child(1);
        return is_one_call ? !gives_only_literals(subject, makers.front()) : !makers.empty();
    };
    const bool handed_in =
        is_parameter(subject, side) && !subject.outline.places(syntax::Effect::reads_input).empty();
    return !handed_in && std::ranges::none_of(
                             subject.root().find({"variable_declarator", "assignment_expression"}),
                             [&](const Node& given) {
                                 return given.child(0).text() == side.text() && is_made(given);
                             });
}

mend::Fixes strings_compared_by_address(const Subject& subject) {
    mend::Fixes found;
    for (const auto& [whole, text, other] : text_comparisons(subject)) {
        if (other.is({"identifier", "method_invocation"}) && !holds_only_literals(subject, other)) {
            const std::string call =
                fmt::format("{}{}.equals({})", whole.sign().text() == "==" ? "" : "!", text.text(),
                            other.text());
            found.push_back(
                {{"strings_compared_by_address",
                  "In Java, `==` does not compare the letters of two strings. Use `equals`."},
                 whole,
                 {mend::replacing(whole, call)}});
        }
    }
    return found;
}

}  // namespace

const mend::Repairs& java_repairs() {
    static const mend::Repairs repairs(
        java_syntax(),
        {.triple_quotes = true,
         .known_words = "int void static public boolean String System out println Scanner nextLine "
                        "nextInt equals equalsIgnoreCase toLowerCase import Boolean Void Class",
         .text_calls = "print|println",
         .separator = {"print", " + "},
         .usual_import = {R"(\b(Scanner|ArrayList|List|HashMap|Map|Random|Arrays)\b)",
                          "import java.util.*;"},
         .has_static_methods = true,
         .rewrites = mend::with_missing_new(mend::words_for_signs()),
         .finders = {strings_compared_by_address},
         .exit_statement = "System.exit(0);",
         .never = "\"\".equals(null)"});
    return repairs;
}

}  // namespace grader::languages
