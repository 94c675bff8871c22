#include "grader/authoring/mutants.hpp"

#include <algorithm>
#include <map>

#include "grader/languages/queries.hpp"
#include "grader/program/mend/repairs.hpp"

namespace grader::authoring {
namespace {

using languages::Mutation;
using syntax::Role;

Strings other_operators(std::string_view written) {
    static const std::map<std::string_view, Strings> others{
        {"<", {"<=", ">="}}, {"<=", {"<", ">"}}, {">", {">=", "<="}}, {">=", {">", "<"}},
        {"==", {"!="}},      {"===", {"!=="}},   {"!==", {"==="}},    {"!=", {"=="}},
        {"and", {"or"}},     {"or", {"and"}},    {"&&", {"||"}},      {"||", {"&&"}},
        {"+", {"-"}},        {"-", {"+"}},       {"*", {"/"}},        {"/", {"*"}},
        {"+=", {"-="}},      {"-=", {"+="}}};
    const auto found = others.find(written);
    return found == others.end() ? Strings{} : found->second;
}

std::optional<std::string> other_constant(const syntax::Node& node) {
    static const std::map<std::string_view, std::string> truths{
        {"True", "False"}, {"False", "True"}, {"true", "false"}, {"false", "true"}};
    if (node.is(Role::boolean) && truths.contains(node.text())) {
        return truths.at(node.text());
    }
    return node.is(Role::number) ? languages::next_number(node.text()) : std::nullopt;
}

bool can_be_dropped(const syntax::Node& node) {
    return node.is({Role::break_statement, Role::continue_statement, Role::expression_statement}) &&
           !syntax::is_docstring(node);
}

Mutation replacing(const syntax::Node& node, const std::string& text, std::string description) {
    return {
        {node.begin(), node.end(), text}, node.line(), node.column() + 1, std::move(description)};
}

Mutation changing(const syntax::Node& node, const std::string& text) {
    return replacing(node, text, languages::changed(node.text(), text));
}

}  // namespace

std::vector<Mutation> mutations_of(const languages::Language& language, const std::string& text) {
    if (language.queries() != nullptr) {
        return language.queries()->mutations(text);
    }
    const syntax::Tree tree(*language.syntax(), text);
    std::vector<Mutation> all;
    for (const syntax::Node& node : tree.root().descendants()) {
        if (node.is({Role::operation, Role::assignment})) {
            for (const syntax::Node& part : node.all_children()) {
                for (const std::string& other : other_operators(part.text())) {
                    all.push_back(changing(part, other));
                }
            }
        } else if (const auto other = other_constant(node)) {
            all.push_back(changing(node, *other));
        } else if (can_be_dropped(node) && language.repairs() != nullptr) {
            all.push_back(replacing(node, language.repairs()->traits().empty_statement,
                                    languages::dropped(node.text())));
        }
    }
    std::ranges::stable_sort(all, {}, [](const Mutation& one) { return one.edit.begin; });
    return all;
}

}  // namespace grader::authoring
