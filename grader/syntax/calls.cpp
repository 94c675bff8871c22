#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/syntax/gather.hpp"

namespace grader::syntax {
namespace {

bool may_run(const Call& call, const Subprogram& subprogram, const SyntaxTable& table,
             bool same_file) {
    if (subprogram.is_constructor) {
        return call.name == subprogram.owner;
    }
    if (subprogram.is_lambda && !table.is_script && call.receiver == subprogram.name) {
        return true;  // `check.get()`, `check.Invoke()`
    }
    if (call.name != subprogram.name || matches(call.receiver, table.library_objects)) {
        return false;
    }
    if (call.receiver.empty()) {
        return !table.is_script || subprogram.owner.empty() || subprogram.parent != nullptr;
    }
    if (subprogram.owner.empty()) {
        // The receiver is a module or a namespace.
        return table.is_script ? !same_file && call.receiver != table.self
                               : call.node.part(Part::callee).is(Role::qualified_name);
    }
    return !subprogram.is_static || call.receiver.ends_with(subprogram.owner) ||
           call.receiver == table.self || table.is_script;
}

/// In `def pop(self): return self.items.pop()`, the second `pop` is the library's.
bool is_on_a_collection(const Call& call, const std::vector<Variable>& variables) {
    using enum ValueType;
    const auto is_collection = [](const Variable& one) {
        return one.holds == collection || one.holds == dictionary || one.holds == text;
    };
    const std::string name = call.receiver.substr(call.receiver.find_last_of(".>") + 1);
    return std::ranges::any_of(variables, [&](const Variable& variable) {
        return variable.name == name && call.inside != nullptr &&
               variable.owner == call.inside->owner && is_collection(variable) &&
               (variable.scope != Variable::Scope::local || variable.inside == call.inside);
    });
}

/// `random.nextInt()` is spelt like a method that reads input.
bool is_other_than_a_reader(const Outline& outline, const Call& call) {
    const std::string& other = outline.tree().table().not_readers;
    return matches(call.node.text(), other) ||
           std::ranges::any_of(outline.variables(), [&](const Variable& variable) {
               return variable.name == call.receiver && matches(variable.declaration.text(), other);
           });
}

}  // namespace

std::vector<Call> gather_calls(const Outline& outline) {
    std::vector<Call> calls;
    for (const Node& node : outline.tree().root().find({Role::call, Role::creation})) {
        const Node name = last_name(node.part(Part::callee));
        const Subprogram* inside = outline.enclosing(node);
        if (!name || (inside != nullptr && inside->name_node == name)) {
            continue;
        }
        const Node list = node.part(Part::arguments);
        calls.push_back({std::string(name.text()), receiver_of(node), node,
                         list.is(Role::comprehension) ? std::vector{list} : list.children(),
                         inside});
    }
    return calls;
}

std::vector<const Subprogram*> gather_targets(const Outline& outline, const Call& call,
                                              const std::vector<Outline*>& files) {
    const SyntaxTable& table = outline.tree().table();
    std::vector<const Subprogram*> found;
    const auto search = [&](const Outline& file) {
        for (const Subprogram& subprogram : file.subprograms()) {
            if (may_run(call, subprogram, table, &file == &outline)) {
                found.push_back(&subprogram);
            }
        }
    };
    search(outline);
    const bool is_local = !found.empty() && (call.receiver.empty() || call.receiver == table.self);
    for (const Outline* file : files) {
        if (file != &outline && !is_local) {
            search(*file);
        }
    }
    if (std::ranges::count(found, call.inside) > 0 &&
        is_on_a_collection(call, outline.variables())) {
        std::erase(found, call.inside);
    }
    std::vector<const Subprogram*> fitting = found;
    std::erase_if(fitting, [&](const Subprogram* overload) {
        return overload->parameters.size() != call.arguments.size();
    });
    return fitting.empty() ? found : fitting;
}

std::vector<Node> gather_places(const Outline& outline, Effect effect) {
    const Tree& tree = outline.tree();
    const std::array patterns{&tree.table().reads, &tree.table().prints, &tree.table().exits};
    std::vector<Node> places;
    for (const Call& call : outline.calls()) {
        if (call.targets.empty() &&
            matches(call.receiver + "." + call.name,
                    *patterns.at(static_cast<std::size_t>(effect))) &&
            !is_other_than_a_reader(outline, call)) {
            places.push_back(call.node);
        }
    }
    for (const Node& node : tree.root().descendants()) {
        if (tree.syntax().has_effect(node, effect)) {
            places.push_back(node);
        }
    }
    std::ranges::stable_sort(places, {}, &Node::begin);
    return places;
}

}  // namespace grader::syntax
