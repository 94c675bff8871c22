#include "grader/syntax/outline.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/text.hpp"
#include "grader/syntax/gather.hpp"

namespace grader::syntax {
namespace {

/// Whether a name stands where a subprogram would be handed on as a value.
bool is_handed_on(Node name) {
    if (name.parent().is(Role::member) && last_name(name.parent()) == name) {
        name = name.parent();  // `self.check`
    }
    const Node above = name.parent();
    if (above.is({Role::assignment, Role::named_argument, Role::declarator})) {
        return above.part(Part::value) == name;
    }
    return above.is({Role::arguments, Role::argument, Role::pair, Role::list, Role::tuple,
                     Role::reference, Role::return_statement});
}

bool has_objects(const Outline& outline, const std::string& type) {
    return std::ranges::count(outline.calls(), type, &Call::name) > 0 ||
           std::ranges::count(outline.variables(), type, &Variable::type) > 0;
}

}  // namespace

Outline::Outline(Tree tree) : tree_(std::move(tree)), subprograms_(gather_subprograms(tree_)) {
    std::vector<const Subprogram*> open;
    for (Subprogram& subprogram : subprograms_) {
        while (!open.empty() && open.back()->end <= subprogram.begin) {
            open.pop_back();
        }
        subprogram.parent = open.empty() ? nullptr : open.back();
        open.push_back(&subprogram);
    }
    calls_ = gather_calls(*this);
    variables_ = gather_variables(*this);
    link({this});
}

void Outline::link(const std::vector<Outline*>& files) {
    std::vector<const Subprogram*> top_level;
    for (Outline* file : files) {
        for (Subprogram& subprogram : file->subprograms_) {
            subprogram.uses.clear();
            subprogram.effects = {};
        }
        for (Call& call : file->calls_) {
            call.targets = gather_targets(*file, call, files);
        }
        file->find_effects();
        file->find_uses(files, top_level);
    }
    for (Outline* file : files) {
        file->top_level_uses_ = top_level;
    }
}

Subprogram* Outline::own(const Subprogram* subprogram) {
    return subprogram == nullptr ? nullptr
                                 : subprograms_.data() + (subprogram - subprograms_.data());
}

void Outline::find_effects() {
    for (std::size_t effect = 0; effect < places_.size(); ++effect) {
        places_[effect] = gather_places(*this, static_cast<Effect>(effect));
        for (const Node& place : places_[effect]) {
            if (Subprogram* inside = own(enclosing(place))) {
                inside->effects[effect] = true;
            }
        }
    }
}

void Outline::find_uses(const std::vector<Outline*>& files,
                        std::vector<const Subprogram*>& top_level) {
    const auto uses_of = [&](const Subprogram* user) -> std::vector<const Subprogram*>& {
        return user == nullptr ? top_level : own(user)->uses;
    };
    for (const Call& call : calls_) {
        if (!call.targets.empty() && !is_switched_off(call.node)) {
            std::ranges::copy(call.targets, std::back_inserter(uses_of(call.inside)));
        }
    }
    // This file's own subprograms, parameters and variables hide others of their name.
    std::multimap<std::string_view, const Subprogram*> by_name;
    for (const Outline* file : files) {
        for (const Subprogram& subprogram : file->subprograms_) {
            if (file == this ||
                std::ranges::count(subprograms_, subprogram.name, &Subprogram::name) == 0) {
                by_name.emplace(subprogram.name, &subprogram);
            }
        }
    }
    for (const Subprogram& subprogram : subprograms_) {
        const bool acts_on_an_object =
            subprogram.is_implicit && !subprogram.owner.empty() && !subprogram.is_constructor &&
            std::ranges::any_of(
                files, [&](const Outline* file) { return has_objects(*file, subprogram.owner); });
        if (acts_on_an_object || (subprogram.is_entry && !tree_.table().is_script)) {
            top_level.push_back(&subprogram);
        }
    }
    for (const Variable& variable : variables_) {
        const auto made = by_name.find(variable.type);
        if (made != by_name.end() && tree_.table().declaring_constructs) {
            uses_of(variable.inside).push_back(made->second);
        }
        by_name.erase(variable.name);
    }
    for (const Subprogram& subprogram : subprograms_) {
        for (const Parameter& parameter : subprogram.parameters) {
            by_name.erase(parameter.name);
        }
    }
    for (const Node& name : identifiers(tree_.root())) {
        const auto named = by_name.find(name.text());
        if (named != by_name.end() && enclosing(name) != named->second && is_handed_on(name) &&
            !is_switched_off(name)) {
            uses_of(enclosing(name)).push_back(named->second);
        }
    }
}

const Subprogram* Outline::subprogram(std::string_view name) const {
    const auto found = std::ranges::find(subprograms_, name, &Subprogram::name);
    return found == subprograms_.end() ? nullptr : &*found;
}

const Subprogram* Outline::enclosing(std::size_t byte) const {
    const auto after = std::ranges::upper_bound(subprograms_, byte, {}, &Subprogram::begin);
    const Subprogram* found = after == subprograms_.begin() ? nullptr : &*(after - 1);
    while (found != nullptr && byte >= found->end) {
        found = found->parent;
    }
    return found;
}

std::vector<const Subprogram*> Outline::reached_from(const Subprogram* from) const {
    std::set<const Subprogram*> reached;
    std::vector<const Subprogram*> waiting = {from};
    while (!waiting.empty()) {
        const Subprogram* user = waiting.back();
        waiting.pop_back();
        for (const Subprogram* used : user == nullptr ? top_level_uses_ : user->uses) {
            if (reached.insert(used).second) {
                waiting.push_back(used);
            }
        }
    }
    return {reached.begin(), reached.end()};
}

bool Outline::reaches(const Subprogram* from, const Subprogram& to) const {
    return std::ranges::count(reached_from(from), &to) > 0;
}

bool Outline::is_main_program(const Subprogram* subprogram) const {
    if (subprogram == nullptr || subprogram->is_entry) {
        return true;
    }
    if (!does(Effect::reads_input, *subprogram) || !main_reaches(*subprogram)) {
        return false;
    }
    // It runs the dialogue if it directs several others, or most calls that can run are its own.
    std::vector<const Subprogram*> directed = reached_from(subprogram);
    std::erase(directed, subprogram);
    const auto own = std::ranges::count(calls_, subprogram, &Call::inside);
    const auto mains = std::ranges::count_if(
        calls_, [](const Call& call) { return call.inside == nullptr || call.inside->is_entry; });
    const bool main_is_brief =
        mains <= 3 && std::ranges::all_of(places(Effect::prints), [&](const Node& place) {
            return enclosing(place) != nullptr;
        });
    return directed.size() >= 2 || (own > 3 && (own > 2 * mains || main_is_brief));
}

bool Outline::does(Effect effect, const Subprogram& subprogram) const {
    const auto has_it = [&](const Subprogram* one) {
        return one->effects.at(static_cast<std::size_t>(effect));
    };
    return has_it(&subprogram) || std::ranges::any_of(reached_from(&subprogram), has_it);
}

bool Outline::does(Effect effect, const Node& node) const {
    // Defining a subprogram does not run it.
    const auto runs = [&](const Node& part) {
        const Subprogram* inside = enclosing(part);
        return node.contains(part) &&
               (inside == nullptr || inside->begin < node.begin() || inside->body.contains(node));
    };
    return std::ranges::any_of(places(effect), runs) ||
           std::ranges::any_of(calls_, [&](const Call& call) {
               return runs(call.node) &&
                      std::ranges::any_of(
                          call.targets, [&](const Subprogram* one) { return does(effect, *one); });
           });
}

const std::vector<Node>& Outline::places(Effect effect) const {
    return places_.at(static_cast<std::size_t>(effect));
}

}  // namespace grader::syntax
