#include "grader/authoring/mutants.hpp"

#include <algorithm>
#include <map>

#include "grader/base/text.hpp"

namespace grader::authoring {
namespace {

Strings other_operators(std::string_view written) {
    static const std::map<std::string_view, Strings> others{
        {"<", {"<=", ">="}}, {"<=", {"<", ">"}}, {">", {">=", "<="}}, {">=", {">", "<"}},
        {"==", {"!="}},      {"!=", {"=="}},     {"and", {"or"}},     {"or", {"and"}},
        {"&&", {"||"}},      {"||", {"&&"}},     {"+", {"-"}},        {"-", {"+"}},
        {"*", {"/"}},        {"/", {"*"}},       {"+=", {"-="}},      {"-=", {"+="}}};
    const auto found = others.find(written);
    return found == others.end() ? Strings{} : found->second;
}

std::optional<std::string> other_constant(const syntax::Node& node) {
    static const std::map<std::string_view, std::string> truths{
        {"True", "False"}, {"False", "True"}, {"true", "false"}, {"false", "true"}};
    if (node.is({"true", "false", "boolean_literal"}) && truths.contains(node.text())) {
        return truths.at(node.text());
    }
    const bool is_number =
        node.is({"integer", "float", "number_literal", "decimal_integer_literal",
                 "decimal_floating_point_literal", "integer_literal", "real_literal"});
    return is_number ? next_number(node.text()) : std::nullopt;
}

/// A docstring does nothing to begin with.
bool can_be_dropped(const syntax::Node& node) {
    return node.is({"break_statement", "continue_statement"}) ||
           (node.is("expression_statement") && !node.child(0).is("string"));
}

Mutation replacing(const syntax::Node& node, const std::string& text, std::string description) {
    return {
        {node.begin(), node.end(), text}, node.line(), node.column() + 1, std::move(description)};
}

Mutation changing(const syntax::Node& node, const std::string& text) {
    return replacing(node, text, changed(node.text(), text));
}

}  // namespace

std::vector<Mutation> mutations_of(const syntax::Tree& tree) {
    std::vector<Mutation> all;
    for (const syntax::Node& node : tree.root().descendants()) {
        if (node.is({"comparison_operator", "boolean_operator", "binary_operator",
                     "binary_expression", "augmented_assignment", "assignment_expression"})) {
            for (const syntax::Node& part : node.all_children()) {
                for (const std::string& other : other_operators(part.text())) {
                    all.push_back(changing(part, other));
                }
            }
        } else if (const auto other = other_constant(node)) {
            all.push_back(changing(node, *other));
        } else if (can_be_dropped(node)) {
            all.push_back(replacing(node, tree.grammar() == syntax::Grammar::python ? "pass" : ";",
                                    dropped(node.text())));
        }
    }
    std::ranges::stable_sort(all, {}, [](const Mutation& one) { return one.edit.begin; });
    return all;
}

}  // namespace grader::authoring
