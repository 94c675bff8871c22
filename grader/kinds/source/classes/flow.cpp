#include "grader/kinds/source/classes/flow.hpp"

#include <algorithm>

#include "grader/text/word_lists.hpp"

namespace grader::check {
namespace {

using syntax::Effect;
using syntax::Node;
using syntax::Part;
using syntax::Role;

struct Use {
    const SourceFile* file;
    Node node;
};

const syntax::Call* call_at(const SourceFile& file, const Node& node) {
    const auto call = std::ranges::find(file.outline.calls(), node, &syntax::Call::node);
    return call == file.outline.calls().end() ? nullptr : &*call;
}

/// The `a` of `a[i].b`, or the `b` of `self.b`.
std::string variable_in(const Node& place) {
    const std::vector<Node> names = identifiers(place);
    const auto own = std::ranges::find_if(
        names, [](const Node& name) { return name.text() != name.table().self; });
    return own == names.end() ? "" : std::string(own->text());
}

/// The `a` of `a.b[i].f()`.
std::string variable_before(const syntax::Call& call) {
    return call.receiver.substr(0, call.receiver.find_first_of("[.(-"));
}

/// The variables that an expression or a statement gives its part to.
Strings holders_of(const SourceFile& file, const Node& whole, const Node& part) {
    Strings names;
    if (whole.is({Role::assignment, Role::each_loop}) && whole.part(Part::value).contains(part)) {
        const Node target = whole.part(Part::target);
        for (const Node& one : target.is(Role::targets) ? target.children() : std::vector{target}) {
            names.push_back(variable_in(one));
        }
    }
    for (const syntax::Variable& one : file.outline.variables()) {
        if (one.value == part || one.name_node == part) {
            names.push_back(one.name);
        }
    }
    const syntax::Call* call = call_at(file, whole);
    for (std::size_t at = 0; call != nullptr && at < call->arguments.size(); ++at) {
        if (!part.contains(call->arguments[at]) || !part.is(Role::arguments)) {
            continue;
        }
        names.push_back(variable_before(*call));
        for (const syntax::Subprogram* target : call->targets) {
            if (target->is_static && !target->is_constructor && at < target->parameters.size()) {
                names.push_back(target->parameters[at].name);
            }
        }
    }
    std::erase(names, "");
    return names;
}

bool adds_up(const Node& whole) {
    if (whole.is(Role::call)) {
        return text::is_listed(lower(last_name(whole.part(Part::callee)).text()), "adding_up") ||
               text::is_listed(lower(whole.part(Part::name).text()), "adding_up");
    }
    // `"Pay: " + pay` is no sum.
    return whole.is({Role::assignment, Role::operation}) && whole.sign().text().starts_with('+') &&
           string_literals(whole).empty();
}

/// A statement in the same loop that sets the running total without using it.
Node restart_of(const SourceFile& file, const Node& adding) {
    const Node change = adding.is(Role::assignment) ? adding : adding.enclosing({Role::assignment});
    const Node loop = change.enclosing({Role::loop});
    const std::string total = variable_in(change.part(Part::target));
    if (!loop || (is_plain_assignment(change) && !uses_any(change.part(Part::value), {total}))) {
        return {};
    }
    for (const Node& other : loop.part(Part::body).find({Role::assignment})) {
        if (is_plain_assignment(other) && other.part(Part::target).text() == total &&
            !uses_any(other.part(Part::value), {total})) {
            return other;
        }
    }
    for (const syntax::Variable& one : file.outline.variables()) {
        if (one.name == total && loop.part(Part::body).contains(one.name_node)) {
            return one.name_node;
        }
    }
    return {};
}

}  // namespace

bool Flow::reaches(const SourceFile& file, const Node& value, const Test& test) const {
    std::vector<Use> uses{{&file, value}};
    const auto add = [&](const SourceFile* where, const Node& node) {
        if (std::ranges::count(uses, node, &Use::node) == 0) {
            uses.push_back({where, node});
        }
    };
    const auto add_uses_of = [&](const Strings& names, const Node& from) {
        for (const SourceFile& other : source_files(answer_)) {
            for (const Node& name :
                 names.empty() ? std::vector<Node>() : identifiers(other.outline.tree().root())) {
                const bool is_earlier =
                    name.end() <= from.begin() &&
                    from.enclosing({Role::block, Role::file}).contains(name) &&
                    other.outline.enclosing(name) == other.outline.enclosing(from) &&
                    !from.enclosing({Role::loop, Role::comprehension}).contains(name);
                if (is_among(name.text(), names) && !is_earlier &&
                    is_in_demonstration(answer_, other, name)) {
                    add(&other, name);
                }
            }
        }
    };
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is followed.
    for (std::size_t next = 0; next < uses.size(); ++next) {
        const Use use = uses[next];
        for (Node part = use.node, whole = part; whole && !whole.is({Role::block, Role::file});
             part = whole, whole = whole.parent()) {
            if (const std::optional<bool> found = test(*use.file, whole, part)) {
                if (*found) {
                    return true;
                }
                break;
            }
            add_uses_of(holders_of(*use.file, whole, part), part);
            const bool is_returned = whole.is(Role::return_statement);
            for (const Site& site :
                 is_returned ? demonstration_sites(answer_) : std::vector<Site>()) {
                if (std::ranges::count(site.call->targets, use.file->outline.enclosing(whole)) >
                    0) {
                    add(site.file, site.call->node);
                }
            }
        }
    }
    return false;
}

/// By itself, in a method that it calls, or in a function that it is given.
bool Flow::prints(const SourceFile& file, const Node& node) const {
    const syntax::Call* call = call_at(file, node);
    const auto is_within = [&](const Node& place) {
        return place == node || (call != nullptr && node.contains(place.enclosing({Role::lambda})));
    };
    const bool does =
        std::ranges::any_of(file.outline.places(Effect::prints), is_within) ||
        (call != nullptr && std::ranges::any_of(call->arguments,
                                                [](const Node& one) {
                                                    return one.is(Role::reference) &&
                                                           contains(lower(one.text()), "print");
                                                })) ||
        (call != nullptr &&
         std::ranges::any_of(call->targets, [&](const syntax::Subprogram* target) {
             return !target->is_constructor && !target->is_static &&
                    file.outline.does(Effect::prints, *target);
         }));
    return does && (!counts_ || counts_(file, node));
}

bool Flow::shows_result(const SourceFile& file, const Node& result) const {
    return reaches(file, result, [&](const SourceFile& where, const Node& whole, const Node& part) {
        const bool chooses = whole.is({Role::if_statement, Role::switch_statement}) &&
                             whole != part && !part.is({Role::statement, Role::block}) &&
                             where.outline.does(Effect::prints, whole);
        return chooses || prints(where, whole) ? std::optional(true) : std::nullopt;
    });
}

bool Flow::shows_object(const SourceFile& file, const Node& object) const {
    return reaches(file, object, [&](const SourceFile& where, const Node& whole, const Node& part) {
        const syntax::Call* call = call_at(where, whole);
        // What `feed` prints or gives is not the pet.
        if (call != nullptr && !part.is(Role::arguments) && names_a_changer(answer_, call->name)) {
            return std::optional(false);
        }
        return prints(where, whole) ? std::optional(true) : std::nullopt;
    });
}

Sum Flow::sum_of(const SourceFile& file, const Node& result) const {
    Sum sum;
    sum.is_shown = reaches(
        file, result,
        [&](const SourceFile& where, const Node& whole, const Node&) -> std::optional<bool> {
            if (!adds_up(whole)) {
                return std::nullopt;
            }
            sum.is_made = true;
            sum.restart = sum.restart ? sum.restart : restart_of(where, whole);
            return shows_result(where,
                                whole.is(Role::assignment) ? whole.part(Part::value) : whole);
        });
    return sum;
}

bool goes_through(Answer& answer, const Strings& variables) {
    return std::ranges::any_of(source_files(answer), [&](const SourceFile& file) {
        const Node root = file.outline.tree().root();
        return std::ranges::any_of(
            root.find({Role::each_loop, Role::subscript, Role::call}), [&](const Node& node) {
                const syntax::Call* call = call_at(file, node);
                const bool is_repeated =
                    static_cast<bool>(node.enclosing({Role::loop, Role::comprehension}));
                const auto is_function = [](const Node& one) {
                    return !one.find({Role::lambda, Role::reference}).empty();
                };
                const bool takes_items =
                    node.is(Role::each_loop) ? uses_any(node.part(Part::value), variables)
                    : call == nullptr
                        ? is_repeated && uses_any(node, variables)
                        : is_among(variable_before(*call), variables) && call->targets.empty() &&
                              (std::ranges::any_of(call->arguments, is_function) ||
                               (is_repeated && text::is_listed(lower(call->name), "item_at")));
                return takes_items && is_in_demonstration(answer, file, node);
            });
    });
}

}  // namespace grader::check
