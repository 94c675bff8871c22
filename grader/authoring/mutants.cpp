#include "grader/authoring/mutants.hpp"

#include <algorithm>

#include "grader/languages/queries.hpp"
#include "grader/program/mend/repairs.hpp"
#include "grader/program/repair/edits/simple.hpp"

namespace grader::authoring {
namespace {

using languages::Mutation;
using syntax::Role;

std::vector<Mutation> mutations_in(const syntax::Tree& tree, const mend::Repairs* repairs) {
    std::vector<Mutation> all;
    for (const syntax::Node& node : tree.root().descendants()) {
        if (node.is({Role::operation, Role::assignment})) {
            for (const syntax::Node& part : node.all_children()) {
                for (const std::string& other : repair::nearest_signs(part.text())) {
                    all.push_back(languages::changing(tree.text(), part.text(), other));
                }
            }
        } else if (const auto other = repair::other_constant(node)) {
            all.push_back(languages::changing(tree.text(), node.text(), *other));
        } else if (repair::can_be_dropped(node) && repairs != nullptr) {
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
