#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "grader/program/repair/edits/simple.hpp"
#include "grader/program/repair/edits/site.hpp"

namespace grader::repair {
namespace {

using syntax::Node;
using syntax::Role;

using Numbers = std::map<double, std::string_view>;  ///< As each is written.

void note_numbers(Numbers& numbers, const std::vector<Node>& nodes) {
    for (const Node& node : nodes) {
        if (const auto value = parse_number(node.text())) {
            numbers.emplace(*value, node.text());
        }
    }
}

/// From 0 for the same, to 1 for numbers that are nothing alike.
double gap_between(double one, double other) {
    return std::min(1.0, std::abs(one - other) / std::max(std::abs(one), std::abs(other)));
}

/// A number that the references lack is likely to stand for one of theirs that the answer lacks.
void borrow_numbers(Site& site, const Node& node, double value, const Numbers& own,
                    const Numbers& right) {
    std::vector<Node> same = site.nodes({Role::number});
    std::erase_if(same, [&](const Node& other) { return other.text() != node.text(); });
    const bool is_strange = !right.contains(value);
    for (const auto& [other, written] : right) {
        const bool changes_type = syntax::is_integer(node) && contains(written, ".");
        if (own.contains(other) || (changes_type && site.idioms.checks_flow)) {
            continue;
        }
        const double rarer = (is_strange ? -1 : 0.2) + 1.5 * gap_between(value, other);
        site.replace(node, std::string(written), flaws::constant, rarer).is_borrowed = true;
        if (is_strange && same.size() > 1 && same.front() == node) {
            site.add(node, replacing_each(same, written), flaws::constant, rarer - 0.05)
                .is_borrowed = true;
        }
    }
}

/// A list of numbers that lacks one of those in a reference's.
void complete_list(Site& site, const Node& list, const Node& model) {
    const std::vector<Node> items = list.children();
    std::vector<Node> lacking = model.children();
    std::erase_if(lacking, [&](const Node& one) {
        return std::ranges::count(items, one.text(), &Node::text) > 0;
    });
    if (items.size() < 2 || items.size() + 1 != model.children().size() || lacking.size() != 1 ||
        !lacking.front().is(Role::number)) {
        return;
    }
    const std::string item(lacking.front().text());
    const std::size_t begin = items.front().begin();
    const std::size_t end = items.back().end();
    site.add(list, {{begin, begin, item + ", "}}, flaws::short_list).is_borrowed = true;
    site.add(list, {{end, end, ", " + item}}, flaws::short_list).is_borrowed = true;
}

/// What stands between the quotes, if that is one word.
std::string_view word_in(const Node& literal) {
    const std::string_view text = literal.text();
    const bool is_word =
        text.size() >= 6 && text.size() <= 24 && syntax::matches(text, R"(["']\pL+["'])");
    return is_word ? text.substr(1, text.size() - 2) : "";
}

/// A word that is nearly one which the references have, or which the answer has elsewhere.
void respell_words(Site& site) {
    std::map<std::string_view, int> own;
    std::set<std::string_view> right;
    for (const Node& literal : site.outline.tree().root().find({Role::quoted})) {
        ++own[word_in(literal)];
    }
    for (const syntax::Outline* model : site.clues.any_models) {
        for (const Node& literal : model->tree().root().find({Role::quoted})) {
            right.insert(word_in(literal));
        }
    }
    std::set<std::string_view> known = right;
    std::ranges::transform(own, std::inserter(known, known.end()),
                           [](const auto& one) { return one.first; });
    for (const Node& literal : site.nodes({Role::quoted})) {
        const std::string_view word = word_in(literal);
        for (const std::string_view spelt : word.empty() ? decltype(known)() : known) {
            // A word in small letters is often compared with input that was made so.
            const bool is_small = word == lower(word) && word != lower(spelt);
            const std::string other = is_small ? lower(spelt) : std::string(spelt);
            const std::size_t slips = edit_distance(lower(word), lower(other));
            if (other != word && slips <= 2 && 3 * slips < other.size()) {
                const double rarer = (own[word] > 1 ? 0.5 : 0) + (slips == 0 ? 0.5 : 0) +
                                     (right.contains(word) ? 1 : 0);
                site.add(literal, {{literal.begin() + 1, literal.end() - 1, other}},
                         flaws::spelling, rarer)
                    .is_borrowed = !own.contains(other);
            }
        }
    }
}

}  // namespace

void change_constants(Site& site) {
    Numbers own;
    Numbers right;
    note_numbers(own, site.nodes({Role::number}));
    for (const syntax::Outline* model : site.clues.any_models) {
        for (const Node& part : code_of(*model, site.clues.functions)) {
            note_numbers(right, part.find({Role::number}));
            for (const Node& theirs : part.find({Role::list, Role::tuple})) {
                for (const Node& list : site.nodes({Role::list, Role::tuple})) {
                    complete_list(site, list, theirs);
                }
            }
        }
    }
    for (const Node& node : site.nodes({Role::number, Role::boolean})) {
        const auto value = parse_number(node.text());
        // Any program has 0, 1 and 2, but a larger number that a reference shares is likely right.
        const double rarer = value && *value > 2 && right.contains(*value) ? 0.6 : 0.2;
        if (const auto other = other_constant(node)) {
            site.replace(node, *other, flaws::constant, rarer);
        }
        if (!value) {
            continue;
        }
        if (syntax::is_integer(node) && *value > 0) {
            site.replace(node, format_number(*value - 1), flaws::constant, rarer);
        }
        borrow_numbers(site, node, *value, own, right);
        for (const Name* name : site.scopes.visible_at(node)) {
            if (name->type.empty() ||
                node.table().type_named(name->type) == syntax::ValueType::integer) {
                site.replace(node, name->text, flaws::constant, name->is_unset ? 1.3 : 1.2)
                    .alters_flow = name->is_unset;
            }
        }
    }
    respell_words(site);
}

}  // namespace grader::repair
