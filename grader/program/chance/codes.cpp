#include "grader/program/chance/codes.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace grader::chance {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

/// The number that a pattern's one group finds in the whole of some code.
std::optional<long> number_in(std::string_view code, const std::string& pattern) {
    long number = 0;
    return RE2::FullMatch(code, syntax::compiled(pattern), &number) ? std::optional(number)
                                                                    : std::nullopt;
}

void add_places(const syntax::Outline& file, const Node& subscript, const std::string& word,
                long offset, std::set<long>& codes) {
    for (const syntax::Variable& variable : file.variables()) {
        const std::vector<Node> lists = variable.value.find({Role::list});
        if (variable.name != syntax::last_name(subscript.part(Part::object)).text() ||
            lists.size() != 1) {
            continue;
        }
        const std::vector<Node> items = lists.front().children();
        for (std::size_t place = 0; place < items.size(); ++place) {
            const auto literals = syntax::string_literals(items[place]);
            if (literals.size() == 1 && lower(literals.front().text) == lower(word)) {
                codes.insert(static_cast<long>(place) + offset);
            }
        }
    }
}

/// Only a branch that does nothing but name it counts: one with tests in it may name every word.
bool only_names(const Node& branch, const std::string& word) {
    const auto literals = syntax::string_literals(branch);
    return branch.find({Role::if_statement, Role::switch_statement}).empty() &&
           std::ranges::any_of(literals, [&](const syntax::StringLiteral& literal) {
               return syntax::matches(literal.text,
                                      R"((?is).*\b)" + RE2::QuoteMeta(word) + R"(\b.*)");
           });
}

}  // namespace

std::optional<long> code_for(const Outlines& files, const Flow& flow, const Site& site,
                             const std::string& word) {
    std::set<long> codes;
    for (const syntax::Outline* file : files) {
        for (const Node& node : file->tree().root().descendants()) {
            if (node.is(Role::subscript)) {
                const Node index = unwrapped(node.part(Part::value));
                const auto offset = number_in(index.text(), R"([\w.]+\s*-\s*(\d+))");
                if (flow.is_copy(offset ? index.child(0) : index, site.node)) {
                    add_places(*file, node, word, offset.value_or(0), codes);
                }
            } else if (node.is(Role::if_statement)) {
                const Node test = unwrapped(node.part(Part::condition));
                const auto code = number_in(test.text(), R"([\w.]+\s*===?\s*(\d+))");
                if (code && flow.is_copy(test.child(0), site.node) &&
                    only_names(node.part(Part::body), word)) {
                    codes.insert(*code);
                }
            } else if (node.is(Role::case_clause)) {
                const Node choice = node.enclosing({Role::switch_statement}).part(Part::condition);
                const auto code = number_in(node.text(), R"((?s)case\s+(\d+)\s*[:-].*)");
                if (code && flow.is_copy(choice, site.node) && only_names(node, word)) {
                    codes.insert(*code);
                }
            }
        }
    }
    return codes.size() == 1 ? std::optional(*codes.begin()) : std::nullopt;
}

}  // namespace grader::chance
