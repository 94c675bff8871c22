#include "grader/syntax/outline.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/text.hpp"
#include "grader/syntax/gather.hpp"

namespace grader::syntax {
namespace {

bool may_run(const Call& call, const Subprogram& subprogram, Grammar grammar) {
    if (subprogram.is_constructor) {
        return call.name == subprogram.owner;
    }
    if (subprogram.is_lambda && grammar != Grammar::python && call.receiver == subprogram.name) {
        return true;  // `check.get()`, `check.Invoke()`
    }
    if (call.name != subprogram.name) {
        return false;
    }
    if (call.receiver.empty()) {
        return grammar != Grammar::python || subprogram.owner.empty() ||
               subprogram.parent != nullptr;
    }
    if (subprogram.owner.empty()) {
        return grammar == Grammar::cpp && call.receiver != "std" &&
               call.node.field("function").is("qualified_identifier");
    }
    if (call.receiver.starts_with("System.") || call.receiver.starts_with("super") ||
        call.receiver == "Console" || call.receiver == "base") {
        return false;
    }
    return !subprogram.is_static || call.receiver.ends_with(subprogram.owner) ||
           call.receiver == "this" || grammar == Grammar::python;
}

/// In `def pop(self): return self.items.pop()`, the second `pop` is the library's.
bool is_on_a_collection(const Call& call, const std::vector<Variable>& variables) {
    static const RE2 type(
        R"((std::)?(vector|deque|stack|queue|map|set|list|string|String|(Array|Linked)?List|)"
        R"(Stack|Queue|(Array)?Deque|(Hash)?(Map|Set)|Dictionary)(<.*>)?)");
    static const RE2 made(R"((collections\.)?(list|dict|set|deque))");
    const auto is_collection = [&](const Variable& variable) {
        const Node& value = variable.value;
        return value.is({"list", "dictionary", "set", "list_comprehension"}) ||
               RE2::FullMatch(value.field("function").text(), made) ||
               (variable.type != variable.owner && RE2::FullMatch(variable.type, type));
    };
    const std::string name = call.receiver.substr(call.receiver.find_last_of(".>") + 1);
    return std::ranges::any_of(variables, [&](const Variable& variable) {
        return variable.name == name && call.inside != nullptr &&
               variable.owner == call.inside->owner && is_collection(variable) &&
               (variable.scope != Variable::Scope::local || variable.inside == call.inside);
    });
}

/// Printing, comparing or looking at an object runs these, though no call names them.
bool is_called_by_the_language(const Subprogram& method) {
    static const RE2 special(
        R"(__\w+__|[tT]oString|[eE]quals|[cC]ompareTo|hashCode|GetHashCode|operator\W.*)");
    const bool is_property = method.node.parent().text().starts_with("@property");
    return !method.owner.empty() && !method.is_constructor &&
           (is_property || RE2::FullMatch(method.name, special));
}

/// Whether a name stands where a subprogram would be handed on as a value.
bool is_handed_on(Node name) {
    if (name.parent().field("attribute") == name) {
        name = name.parent();  // `self.check`
    }
    const Node above = name.parent();
    if (above.is({"assignment", "keyword_argument", "init_declarator", "variable_declarator"})) {
        return initial_value(above) == name;
    }
    return above.is({"argument_list", "argument", "pair", "list", "tuple", "method_reference",
                     "initializer_list", "pointer_expression", "return_statement", "decorator"});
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
    for (const Effect effect : {Effect::reads_input, Effect::prints, Effect::exits}) {
        places_.push_back(gather_places(*this, effect));
    }
    link();
}

void Outline::link() {
    uses_.resize(subprograms_.size() + 1);
    const auto uses_of = [&](const Subprogram* user) -> std::vector<const Subprogram*>& {
        return user == nullptr ? uses_.back()
                               : uses_[static_cast<std::size_t>(user - subprograms_.data())];
    };
    for (const Call& call : calls_) {
        const std::vector<const Subprogram*> called = targets(call);
        if (!called.empty() && !is_switched_off(call.node)) {
            std::ranges::copy(called, std::back_inserter(uses_of(call.inside)));
        }
    }
    std::multimap<std::string_view, const Subprogram*> by_name;
    for (const Subprogram& subprogram : subprograms_) {
        by_name.emplace(subprogram.name, &subprogram);
        const bool acts_on_an_object =
            is_called_by_the_language(subprogram) &&
            (std::ranges::count(calls_, subprogram.owner, &Call::name) > 0 ||
             std::ranges::count(variables_, subprogram.owner, &Variable::type) > 0);
        if (acts_on_an_object || (subprogram.is_entry && tree_.grammar() != Grammar::python)) {
            uses_.back().push_back(&subprogram);
        }
        for (const Parameter& parameter : subprogram.parameters) {
            by_name.erase(parameter.name);
        }
    }
    for (const Variable& variable : variables_) {
        // In C++, declaring an object runs its constructor.
        const auto made = by_name.find(variable.type);
        if (made != by_name.end() && tree_.grammar() == Grammar::cpp) {
            uses_of(variable.inside).push_back(made->second);
        }
        by_name.erase(variable.name);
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
    auto found = std::ranges::find(subprograms_, name, &Subprogram::name);
    if (found == subprograms_.end()) {
        found = std::ranges::find_if(
            subprograms_, [&](const Subprogram& one) { return same_name(one.name, name); });
    }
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

std::vector<const Subprogram*> Outline::targets(const Call& call) const {
    std::vector<const Subprogram*> found;
    for (const Subprogram& subprogram : subprograms_) {
        if (may_run(call, subprogram, tree_.grammar())) {
            found.push_back(&subprogram);
        }
    }
    // It is only a namesake of the method that it stands in.
    if (std::ranges::count(found, call.inside) > 0 && is_on_a_collection(call, variables_)) {
        std::erase(found, call.inside);
    }
    std::vector<const Subprogram*> fitting = found;
    std::erase_if(fitting, [&](const Subprogram* overload) {
        return overload->parameters.size() != call.arguments.size();
    });
    return fitting.empty() ? found : fitting;
}

std::vector<const Subprogram*> Outline::reached_from(const Subprogram* from) const {
    std::set<const Subprogram*> reached;
    std::vector<const Subprogram*> waiting = {from};
    while (!waiting.empty()) {
        const Subprogram* user = waiting.back();
        waiting.pop_back();
        const std::size_t index = user == nullptr
                                      ? subprograms_.size()
                                      : static_cast<std::size_t>(user - subprograms_.data());
        for (const Subprogram* used : uses_.at(index)) {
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
    const bool main_is_brief = mains <= 3 && !holds_place(Effect::prints, nullptr);
    return directed.size() >= 2 || (own > 3 && (own > 2 * mains || main_is_brief));
}

bool Outline::holds_place(Effect effect, const Subprogram* subprogram) const {
    return std::ranges::any_of(places(effect),
                               [&](const Node& place) { return enclosing(place) == subprogram; });
}

bool Outline::does(Effect effect, const Subprogram& subprogram) const {
    return holds_place(effect, &subprogram) ||
           std::ranges::any_of(reached_from(&subprogram),
                               [&](const Subprogram* one) { return holds_place(effect, one); });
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
                          targets(call), [&](const Subprogram* one) { return does(effect, *one); });
           });
}

const std::vector<Node>& Outline::places(Effect effect) const {
    return places_.at(static_cast<std::size_t>(effect));
}

}  // namespace grader::syntax
