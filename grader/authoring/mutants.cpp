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

std::vector<Mutation> mutations_in(const syntax::Tree& tree, const mend::Repairs* repairs) {
    std::vector<Mutation> all;
    for (const syntax::Node& node : tree.root().descendants()) {
        if (node.is({Role::operation, Role::assignment})) {
            for (const syntax::Node& part : node.all_children()) {
                for (const std::string& other : other_operators(part.text())) {
                    all.push_back(languages::changing(tree.text(), part.text(), other));
                }
            }
        } else if (const auto other = other_constant(node)) {
            all.push_back(languages::changing(tree.text(), node.text(), *other));
        } else if (can_be_dropped(node) && repairs != nullptr) {
            all.push_back(
                languages::dropping(tree.text(), node.text(), repairs->traits().empty_statement));
        }
    }
    return all;
}

}  // namespace

std::vector<Mutation> mutations_of(const languages::Language& language, const std::string& text) {
    std::vector<Mutation> all = language.queries() != nullptr
                                    ? language.queries()->mutations(text)
                                    : mutations_in({*language.syntax(), text}, language.repairs());
    std::ranges::stable_sort(all, {}, [](const Mutation& one) { return one.edit.begin; });
    return all;
}

}  // namespace grader::authoring
