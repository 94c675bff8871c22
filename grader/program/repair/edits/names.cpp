#include <algorithm>
#include <map>
#include <set>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/program/mend/repairs.hpp"
#include "grader/program/repair/edits/site.hpp"

namespace grader::repair {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

constexpr std::size_t most_other_names = 10;

/// In a script: a name that is read, and that nothing seems to define.
bool is_unknown(const Site& site, const Node& name) {
    const auto names_it = [&](const Node& loading) {
        return contains(loading.text(), name.text());
    };
    return name.table().is_script && name.text() != name.table().self &&
           site.outline.subprogram(name.text()) == nullptr &&
           !is_among(name.text(), split(site.language.repairs()->traits().known_words, ' ')) &&
           std::ranges::none_of(site.outline.tree().root().find({Role::import}), names_it);
}

/// Puts each other variable of the same type for these uses of one.
void rename(Site& site, const std::vector<Node>& uses, double rarer) {
    const Name* meant = site.scopes.meant_by(uses.front());
    if (meant == nullptr) {
        return;
    }
    const bool is_written = site.language.repairs()->is_written(uses.front());
    std::size_t tried = 0;
    for (const Name* other : site.scopes.visible_at(uses.front())) {
        if (other->type == meant->type && other->text != meant->text &&
            ++tried <= most_other_names) {
            // A value that is kept in one variable and sought in another is mostly sought wrongly.
            site.add(uses.front(), replacing_each(uses, other->text), flaws::variable,
                     rarer + (is_written ? 0.3 : 0))
                .alters_flow = is_written ? meant->is_unset : other->is_unset;
        }
    }
}

/// The language's own names look unknown too, but they cause no crash.
void weigh_unknown(Change& change, const Site& site, const Node& name) {
    const std::string& crash = site.clues.crash;
    change.is_evident = !crash.empty();
    std::string unknown;
    change.is_blamed = partial_match(crash, syntax::compiled(site.idioms.unknown_name), &unknown) &&
                       unknown == name.text();
}

void rename_unknown(Site& site, const std::vector<Node>& uses) {
    for (const Name* other : site.scopes.visible_at(uses.front())) {
        const bool is_typo =
            edit_distance(other->text, uses.front().text()) * 3 <= other->text.size();
        weigh_unknown(site.add(uses.front(), replacing_each(uses, other->text), flaws::unknown_name,
                               (is_typo ? 0 : 0.3) + (other->parameter >= 0 ? 0 : 0.1)),
                      site, uses.front());
    }
}

/// A list or a total that is added to, and was never started.
void start_unknown(Site& site, const Node& use) {
    const syntax::Subprogram* inside = site.outline.enclosing(use);
    const Node body = inside != nullptr ? inside->body : site.outline.tree().root();
    const auto first = std::ranges::find_if(site.statements(), [&](const Node& one) {
        return one.parent() == body && one.contains(use);
    });
    if (first != site.statements().end()) {
        const std::string code =
            std::string(use.text()) + (use.parent().is(Role::member) ? " = []" : " = 0");
        Change& change =
            site.add(*first, site.before(*first, code + site.idioms.ending), flaws::unset, -0.1);
        change.line = use.line();
        weigh_unknown(change, site, use);
    }
}

/// A variable that is read twice or more, in one statement or in two together, in place of another.
void rename_together(Site& site) {
    const std::vector<Node>& all = site.statements();
    const auto is_simple = [](const Node& one) {
        return one.is({Role::expression_statement, Role::return_statement});
    };
    for (std::size_t index = 0; index < all.size(); ++index) {
        const Node& first = all[index];
        std::vector<Node> names = syntax::identifiers(
            first.is({Role::if_statement, Role::loop}) ? first.part(Part::condition) : first);
        if (index + 1 < all.size() && is_simple(first) && is_simple(all[index + 1]) &&
            first.parent() == all[index + 1].parent()) {
            std::ranges::copy(syntax::identifiers(all[index + 1]), std::back_inserter(names));
        }
        std::map<std::string_view, std::vector<Node>> reads;
        for (const Node& name : names) {
            if (is_plain_name(name) && !site.language.repairs()->is_written(name)) {
                reads[name.text()].push_back(name);
            }
        }
        for (const auto& [text, uses] : reads) {
            if (uses.size() > 1 && first.contains(uses.front())) {
                rename(site, uses, 0.3);
            }
        }
    }
}

/// A value that is worked out and never read, while later lines read another variable.
void read_what_was_kept(Site& site) {
    std::vector<Node> reads = site.nodes({Role::name});
    std::erase_if(reads, [&](const Node& one) {
        const Name* meant = is_plain_name(one) ? site.scopes.meant_by(one) : nullptr;
        return meant == nullptr || meant->declared == one ||
               site.language.repairs()->is_written(one);
    });
    for (const Node& assignment : site.nodes({Role::assignment, Role::declarator})) {
        const Node target = assignment.part(Part::target);
        const Name* kept = target.is(Role::name) ? site.scopes.meant_by(target) : nullptr;
        if (kept == nullptr || !assignment.part(Part::value) ||
            std::ranges::count(reads, target.text(), &Node::text) > 0) {
            continue;
        }
        std::map<std::string_view, std::vector<Node>> later;
        for (const Node& read : reads) {
            if (read.begin() > assignment.end() && kept->scope.contains(read) &&
                site.scopes.meant_by(read)->type == kept->type) {
                later[read.text()].push_back(read);
            }
        }
        for (const auto& [text, uses] : later) {
            site.add(uses.front(), replacing_each(uses, kept->text), flaws::variable, -0.3);
        }
    }
}

/// `items(0)`, where `items` is a variable.
void index_what_is_called(Site& site) {
    for (const Node& call : site.nodes({Role::call})) {
        const Node callee = call.part(Part::callee);
        const std::vector<Node> arguments = call.part(Part::arguments).children();
        if (call.table().is_script && callee.is(Role::name) && arguments.size() == 1 &&
            site.scopes.meant_by(callee) != nullptr) {
            const std::string index = "[" + std::string(arguments.front().text()) + "]";
            site.add(call, {{callee.end(), call.end(), index}}, flaws::slip).is_evident =
                !site.clues.crash.empty();
        }
    }
}

void swap_neighbours(Site& site, const Node& list) {
    const std::vector<Node> items = list.children();
    const auto type_of = [&](const Node& item) {
        const std::vector<Node> names = syntax::identifiers(item);
        const Name* name = names.empty() ? nullptr : site.scopes.meant_by(names.front());
        return name == nullptr ? std::nullopt : std::optional(name->type);
    };
    for (std::size_t index = 1; index < items.size(); ++index) {
        const Node& left = items[index - 1];
        const Node& right = items[index];
        if (type_of(left) && type_of(left) == type_of(right) && !right.is(Role::named_argument)) {
            site.add(left, swapping(left, right), flaws::order, -0.2);
        }
    }
}

/// `size = size` in a method, where the field was meant on one side.
void undo_self_assignment(Site& site, const Node& assignment) {
    const Node target = assignment.part(Part::target);
    const Node value = assignment.part(Part::value);
    const syntax::Subprogram* inside = site.outline.enclosing(assignment);
    if (inside == nullptr || inside->owner.empty() || !target || target.text() != value.text()) {
        return;
    }
    if (target.is(Role::name)) {
        site.replace(target, site.idioms.own_field + std::string(target.text()), flaws::slip)
            .is_evident = true;
    } else if (value.is(Role::member)) {
        site.replace(value, std::string(value.part(Part::name).text()), flaws::slip).is_evident =
            true;
    }
}

/// Another of the object's fields, or another of the program's subprograms that takes as much.
void change_members(Site& site) {
    for (const Node& member : site.nodes({Role::member})) {
        const Node label = member.part(Part::name);
        const auto& variables = site.outline.variables();
        const auto field = std::ranges::find_if(variables, [&](const syntax::Variable& one) {
            return one.scope == syntax::Variable::Scope::field && one.name == label.text();
        });
        for (const syntax::Variable& other : variables) {
            if (field != variables.end() && other.scope == field->scope &&
                other.owner == field->owner && other.type == field->type) {
                site.replace(label, other.name, flaws::variable);
            }
        }
    }
    for (const Node& call : site.nodes({Role::call})) {
        const Node name = syntax::last_name(call.part(Part::callee));
        const syntax::Subprogram* called = site.outline.subprogram(name.text());
        for (const syntax::Subprogram& other : site.outline.subprograms()) {
            if (called != nullptr && other.return_type == called->return_type &&
                other.owner == called->owner && !other.is_entry && !other.is_constructor &&
                std::ranges::equal(other.parameters, called->parameters, {},
                                   &syntax::Parameter::type, &syntax::Parameter::type)) {
                site.replace(name, other.name, flaws::call, 0.8);
            }
        }
    }
}

/// A statement that takes the same part of several items, where it should take them whole.
void drop_parts_together(Site& site) {
    for (const Node& statement : site.nodes({Role::expression_statement, Role::return_statement})) {
        std::map<std::string_view, Edits> by_index;
        for (const Node& subscript : statement.find({Role::subscript})) {
            if (const Node index = subscript.part(Part::value); syntax::is_integer(index)) {
                by_index[index.text()].push_back(
                    {subscript.part(Part::object).end(), subscript.end(), ""});
            }
        }
        for (auto& [index, edits] : by_index) {
            if (edits.size() > 1) {
                site.add(statement, std::move(edits), flaws::part, 0.3);
            }
        }
    }
}

}  // namespace

void change_names(Site& site) {
    std::map<std::pair<std::size_t, std::string_view>, std::vector<Node>> unknown;
    for (const Node& node : site.nodes({Role::name})) {
        if (!is_plain_name(node)) {
            continue;
        }
        const Name* meant = site.scopes.meant_by(node);
        if (meant == nullptr) {
            if (is_unknown(site, node)) {
                unknown[{node.enclosing({Role::subprogram}).begin(), node.text()}].push_back(node);
            }
            continue;
        }
        if (meant->declared == node && !node.table().blocks_are_indented) {
            continue;
        }
        rename(site, {node}, 0);
    }
    rename_together(site);
    read_what_was_kept(site);
    index_what_is_called(site);
    for (const auto& [key, uses] : unknown) {
        rename_unknown(site, uses);
        start_unknown(site, uses.front());
    }
    for (const Node& list : site.nodes({Role::arguments, Role::tuple, Role::targets})) {
        swap_neighbours(site, list);
    }
    for (const Node& assignment : site.nodes({Role::assignment})) {
        undo_self_assignment(site, assignment);
        const auto is_place = [](const Node& side) {
            return side.is({Role::name, Role::subscript});
        };
        if (syntax::is_plain_assignment(assignment) && !site.idioms.checks_flow &&
            std::ranges::all_of(assignment.children(), is_place)) {
            const Node left = assignment.child(0);
            const Node right = assignment.child(1);
            site.add(assignment, swapping(left, right), flaws::order);
        }
    }
    change_members(site);
}

void change_parts(Site& site) {
    if (!site.outline.tree().table().is_script) {
        return;  // A compiler would have told of these.
    }
    std::set<std::string> indexes;
    const auto note_indexes = [&](const std::vector<Node>& parts) {
        for (const Node& part : parts) {
            for (const Node& subscript : part.find({Role::subscript})) {
                if (const Node index = subscript.part(Part::value); syntax::is_integer(index)) {
                    indexes.insert("[" + std::string(index.text()) + "]");
                }
            }
        }
    };
    note_indexes(site.parts);
    for (const syntax::Outline* model : site.clues.models) {
        note_indexes(code_of(*model, site.clues.functions));
    }
    const auto is_item = [](const Node& node) { return node.is({Role::name, Role::subscript}); };
    for (const Node& node : site.nodes({Role::operation, Role::assignment, Role::arguments})) {
        std::vector<Node> items =
            node.is(Role::assignment) ? std::vector{node.part(Part::value)} : node.children();
        std::erase_if(items, std::not_fn(is_item));
        for (const std::string& index : indexes) {
            Edits both;
            for (const Node& item : items) {
                both.push_back({item.end(), item.end(), index});
                site.add(item, {both.back()}, flaws::part, mend::is_comparison(node) ? 0 : 0.6);
            }
            if (both.size() == 2 && mend::is_comparison(node)) {
                site.add(node, both, flaws::part);
            }
        }
    }
    for (const Node& subscript : site.nodes({Role::subscript})) {
        site.replace(subscript, std::string(subscript.part(Part::object).text()), flaws::part, 0.3);
        if (const Node index = subscript.part(Part::value); index.is(Role::name)) {
            site.replace(subscript, std::string(index.text()), flaws::part, 0.3);
        }
    }
    drop_parts_together(site);
}

}  // namespace grader::repair
