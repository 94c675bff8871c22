#include <algorithm>
#include <set>

#include "grader/program/repair/edits/simple.hpp"
#include "grader/program/repair/edits/site.hpp"

namespace grader::repair {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

bool is_placed(const Site& site, const Node& statement) {
    return std::ranges::count(site.statements(), statement) > 0;
}

bool has_jump(const Node& node) {
    return !node.find({Role::return_statement, Role::break_statement, Role::continue_statement})
                .empty();
}

/// Whether a compiler that follows the flow might miss this statement where it stood.
bool matters_to_flow(const Site& site, const Node& statement) {
    return has_jump(statement) ||
           std::ranges::any_of(syntax::assigned_in(statement), [&](const std::string& name) {
               return std::ranges::any_of(site.scopes.all(), [&](const Name& one) {
                   return one.text == name && one.is_unset;
               });
           });
}

/// Some statements that follow each other in a block.
struct Stretch {
    Node first;
    Node last;
    Node previous;  ///< The one before them in the block, and the one after.
    Node next;
};

/// Whether each variable that a stretch uses can still be used beside another statement.
bool keeps_its_names(const Site& site, const Stretch& stretch, const Node& beside) {
    const auto is_moved = [&](const Node& node) {
        return node.begin() >= stretch.first.begin() && node.end() <= stretch.last.end();
    };
    const auto is_lost = [&](const Node& use) {
        const Name* name =
            is_moved(use) && is_plain_name(use) ? site.scopes.meant_by(use) : nullptr;
        return name != nullptr && !is_moved(name->declared) && beside.contains(name->declared);
    };
    return beside.table().blocks_are_indented || !beside.contains(stretch.first) ||
           std::ranges::none_of(syntax::identifiers(stretch.first.parent()), is_lost);
}

void move_stretch(Site& site, const Stretch& stretch, const Node& beside, bool is_after,
                  const Flaw& flaw, double rarer) {
    if (!is_placed(site, beside) || !keeps_its_names(site, stretch, beside)) {
        return;
    }
    const std::string code = unindented(site.text, stretch.first.begin(), stretch.last.end());
    Edits edits = is_after ? site.after(beside, code) : site.before(beside, code);
    syntax::Edit removal = site.without(stretch.first);
    removal.end = stretch.last.end();
    if (stretch.previous) {
        removal = {stretch.previous.end(), stretch.last.end(), ""};
    } else if (stretch.next) {
        removal = {stretch.first.begin(), stretch.next.begin(), ""};
    }
    // What is put before a removal must be made first, and what is put after it last.
    edits.insert(
        std::ranges::find_if(edits, [&](auto& edit) { return edit.begin > removal.begin; }),
        removal);
    Change& change = site.add(stretch.first, std::move(edits), flaw, rarer);
    change.reach = {beside.begin(), beside.end()};
    change.alters_flow =
        matters_to_flow(site, stretch.first) || matters_to_flow(site, stretch.last);
}

void move_outwards(Site& site, const Stretch& stretch, double rarer) {
    constexpr int most_levels = 3;
    const bool leaves_loop = std::ranges::any_of(
        stretch.first.parent().find({Role::break_statement, Role::continue_statement}),
        [&](const Node& jump) {
            return jump.begin() >= stretch.first.begin() && jump.end() <= stretch.last.end();
        });
    Node outer = stretch.first;
    for (int level = 0; level < most_levels; ++level) {
        outer = outer.enclosing({Role::loop, Role::if_statement, Role::subprogram});
        if (!outer || outer.is(Role::subprogram) || (leaves_loop && outer.is(Role::loop))) {
            return;
        }
        const double farther = rarer + 0.2 * level + (outer.is(Role::loop) ? 0 : 0.3);
        move_stretch(site, stretch, outer, true, flaws::inside, farther + (stretch.next ? 0.7 : 0));
        if (outer.is(Role::loop) && stretch.first == stretch.last) {
            move_stretch(site, stretch, outer, false, flaws::inside,
                         farther + (stretch.previous ? 1 : 0.2));
        }
    }
}

void move_inwards(Site& site, const Stretch& stretch) {
    const auto inner = [](const Node& outer) {
        return outer.is({Role::loop, Role::if_statement}) ? statements_of(outer.part(Part::body))
                                                          : std::vector<Node>();
    };
    if (const std::vector<Node> above = inner(stretch.previous); !above.empty()) {
        move_stretch(site, stretch, above.back(), true, flaws::outside, 0);
    }
    const std::vector<Node> later = statements_of(stretch.first.parent());
    const auto loop = std::ranges::find_if(later, [&](const Node& one) {
        return one.begin() > stretch.first.begin() && one.is(Role::loop);
    });
    if (loop != later.end() && !inner(*loop).empty() &&
        stretch.first.child(0).is(Role::assignment)) {
        move_stretch(site, stretch, inner(*loop).front(), false, flaws::outside, 0.2);
    }
}

/// A total or a flag that is set once, and should be set for each round of a loop.
void reset_in_loops(Site& site) {
    for (const Node& loop : site.nodes({Role::loop})) {
        const std::vector<Node> body = statements_of(loop.part(Part::body));
        if (body.empty() || !is_placed(site, body.front()) || syntax::loops(loop).size() < 2) {
            continue;
        }
        const Strings changed = syntax::assigned_in(loop.part(Part::body));
        for (const syntax::Variable& variable : site.outline.variables()) {
            if (variable.value.is({Role::number, Role::boolean, Role::string}) &&
                variable.inside == site.outline.enclosing(loop) &&
                variable.name_node.end() < loop.begin() &&
                std::ranges::count(changed, variable.name) > 0) {
                const std::string code =
                    variable.name + " = " + std::string(variable.value.text()) + site.idioms.ending;
                site.add(body.front(), site.before(body.front(), code), flaws::missing, -0.4);
            }
        }
    }
}

void put_under_else(Site& site, const Node& statement, const Node& test) {
    const bool is_test = statement.is(Role::if_statement);
    if (is_test || statement.is(Role::expression_statement)) {
        const bool is_indented = statement.table().blocks_are_indented;
        const std::string opening = is_indented && !is_test ? "else: " : site.idioms.otherwise;
        site.add(statement, {{statement.begin(), statement.begin(), opening}}, flaws::either, 0)
            .reach = {test.begin(), statement.end()};
    }
}

void change_jumps(Site& site, const Node& statement, bool is_last) {
    const std::string& ending = site.idioms.ending;
    if (statement.is({Role::break_statement, Role::continue_statement}) &&
        statement.enclosing({Role::loop})) {
        site.replace(statement,
                     (statement.is(Role::break_statement) ? "continue" : "break") + ending,
                     flaws::leaving)
            .alters_flow = true;
    }
    const Node around = statement.enclosing({Role::if_statement, Role::loop, Role::case_clause});
    const bool may_leave = (around.is(Role::if_statement) && around.enclosing({Role::loop})) ||
                           (around.is(Role::case_clause) && !around.table().blocks_are_indented);
    if (is_last && may_leave && statement.is(Role::expression_statement)) {
        site.add(statement, site.after(statement, "break" + ending), flaws::leaving);
    }
}

/// What a subprogram might give back at its end.
std::set<std::string> results_at(const Site& site, const syntax::Subprogram& subprogram,
                                 const Node& place) {
    std::set<std::string> results;
    for (const Name* name : site.scopes.visible_at(place)) {
        if (subprogram.node.contains(name->scope) && name->type == subprogram.return_type) {
            results.insert(name->text);
        }
    }
    for (const Node& node : subprogram.body.find({Role::return_statement, Role::call})) {
        if (node.is(Role::return_statement) && node.child(0) && node.line() == node.last_line()) {
            results.emplace(node.child(0).text());
        } else if (syntax::matches(node.text(), node.table().length)) {
            results.emplace(node.text());
        }
    }
    return results;
}

void add_guards(Site& site, const syntax::Subprogram& subprogram, const Node& first) {
    const syntax::SyntaxTable& table = first.table();
    for (const Name& name : site.scopes.all()) {
        if (name.parameter < 0 || name.scope != subprogram.node) {
            continue;
        }
        Strings tests;
        const auto empty = std::ranges::find_if(site.idioms.emptiness, [&](const auto& one) {
            return name.type.empty() || syntax::matches(name.type, one.first);
        });
        if (empty != site.idioms.emptiness.end()) {
            tests.push_back(replace_all(empty->second, "NAME", name.text));
        }
        if (name.type.empty() || table.type_named(name.type) == syntax::ValueType::integer) {
            tests.push_back(name.text + " == 0");
            tests.push_back(name.text + " <= 1");
        }
        // The smallest call that fails may tell which it is.
        Strings results = site.idioms.plain_results;
        if (table.type_named(subprogram.return_type) == syntax::ValueType::truth) {
            results = {"false", "true"};
        }
        if (!site.clues.functions.empty() &&
            syntax::same_name(subprogram.name, site.clues.functions.back())) {
            std::erase_if(results,
                          [&](const std::string& one) { return one != site.clues.expected; });
        }
        if (name.type == subprogram.return_type) {
            results.push_back(name.text);
        }
        for (const std::string& test : tests) {
            for (const std::string& result : results) {
                const std::string code = replace_all(site.idioms.guard, "TEST", test) + "return " +
                                         result + site.idioms.ending;
                site.add(first, site.before(first, code), flaws::special_case,
                         &test == &tests.front() ? 0 : 0.8);
            }
        }
    }
}

void change_result(Site& site, const syntax::Subprogram& subprogram, const Node& statement,
                   bool gives_nothing) {
    const Node inner = statement.child(0);
    const std::string& ending = site.idioms.ending;
    const Node object = inner.part(Part::callee).part(Part::object);
    if (statement.is(Role::return_statement) && inner.is(Role::call) && object.is(Role::name) &&
        site.scopes.meant_by(object) != nullptr && statement.table().is_script) {
        // A method that changes its object may give nothing back.
        Edits edits = site.after(statement, "return " + std::string(object.text()) + ending);
        edits.insert(edits.begin(), {statement.begin(), inner.begin(), ""});
        site.add(statement, std::move(edits), flaws::result, -0.5);
    }
    if (!statement.is(Role::expression_statement) || subprogram.is_void || subprogram.is_entry ||
        inner.is(Role::assignment) || syntax::is_increment(inner)) {
        return;
    }
    const bool prints = syntax::is_print_call(inner);
    const std::vector<Node> shown = inner.part(Part::arguments).children();
    if (!prints || !shown.empty()) {
        const std::string value((prints ? shown.back() : inner).text());
        Change& change =
            site.replace(statement, "return " + value + ending,
                         prints ? flaws::prints : flaws::no_return, gives_nothing ? 0 : 1);
        change.alters_flow = true;
        change.is_evident = prints && gives_nothing && !site.clues.functions.empty();
    }
}

}  // namespace

void change_places(Site& site) {
    for (const Node& statement : site.statements()) {
        if (statement.is(Role::declaration)) {
            continue;
        }
        const Node parent = statement.parent();
        std::vector<Node> block =
            holds_statements(parent) ? parent.children() : std::vector{statement};
        std::erase_if(block, [](const Node& one) { return !one.is(Role::statement); });
        const auto at = std::ranges::find(block, statement);
        if (at == block.end()) {
            continue;
        }
        const Node previous = at == block.begin() ? Node() : *(at - 1);
        const Node next = at + 1 == block.end() ? Node() : *(at + 1);
        const bool is_short = statement.last_line() - statement.line() < 4;
        if (can_be_dropped(statement) || (is_short && !statement.is(Role::loop))) {
            site.add(statement, {site.without(statement)}, flaws::spare,
                     can_be_dropped(statement) ? 0 : 0.4)
                .alters_flow = matters_to_flow(site, statement);
        }
        const Stretch alone{statement, statement, previous, next};
        move_outwards(site, alone, is_short ? 0 : 0.5);
        move_inwards(site, alone);
        if (next && previous && block.end() - at <= 3) {
            move_outwards(site, {statement, block.back(), previous, {}}, 0.2);
        }
        if (next && !next.is(Role::declaration) && !statement.is(Role::return_statement)) {
            move_stretch(site, alone, next, true, flaws::order, 0.3);
        }
        if (previous.is(Role::if_statement) && !previous.part(Part::alternative)) {
            put_under_else(site, statement, previous);
        }
        change_jumps(site, statement, !next);
    }
    reset_in_loops(site);
}

void change_endings(Site& site) {
    for (const Node& statement : site.statements()) {
        const Node call = statement.child(0);
        const Node object = call.part(Part::callee).part(Part::object);
        const Node kept = call.is(Role::operation) ? call.child(0)
                          : object                 ? object
                                                   : call.part(Part::arguments).child(0);
        if (statement.is(Role::expression_statement) && call.is({Role::call, Role::operation}) &&
            kept.is(Role::name) && site.scopes.meant_by(kept) != nullptr &&
            !syntax::is_print_call(call)) {
            site.add(statement, {{call.begin(), call.begin(), std::string(kept.text()) + " = "}},
                     flaws::unused, statement.table().is_script ? 0.2 : 1);
        }
    }
    for (const syntax::Subprogram& subprogram : site.outline.subprograms()) {
        const std::vector<Node> body = statements_of(subprogram.body);
        const auto is_work = [&](const Node& one) { return is_placed(site, one); };
        const auto first = std::ranges::find_if(body, is_work);
        if (first == body.end() || subprogram.is_constructor) {
            continue;
        }
        const Node last = *std::find_if(body.rbegin(), body.rend(), is_work);
        const bool gives_nothing =
            std::ranges::none_of(subprogram.body.find({Role::return_statement}),
                                 [](const Node& one) { return static_cast<bool>(one.child(0)); });
        for (const Node& statement : site.statements()) {
            if (site.outline.enclosing(statement) == &subprogram) {
                change_result(site, subprogram, statement, gives_nothing);
            }
        }
        if (subprogram.is_void || subprogram.is_entry) {
            continue;
        }
        add_guards(site, subprogram, *first);
        if (!last.is(Role::return_statement) && !site.idioms.checks_flow) {
            std::set<std::string> results = results_at(site, subprogram, last);
            results.insert(site.idioms.plain_results.begin(), site.idioms.plain_results.end());
            for (const std::string& result : results) {
                site.add(last, site.after(last, "return " + result + site.idioms.ending),
                         flaws::no_return, site.clues.functions.empty() && gives_nothing ? 1.2 : 0)
                    .line = last.last_line();
            }
        }
    }
}

}  // namespace grader::repair
