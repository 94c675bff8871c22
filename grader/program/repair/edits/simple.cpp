#include "grader/program/repair/edits/simple.hpp"

#include <map>

#include "grader/languages/common/mutation.hpp"
#include "grader/syntax/nodes.hpp"

namespace grader::repair {

using syntax::Role;

Strings nearest_signs(std::string_view written) {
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

}  // namespace grader::repair
