#include "grader/program/probe/slots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grader/base/pattern.hpp"
#include "grader/program/probe/members.hpp"
#include "grader/syntax/resolver.hpp"

namespace grader::probe {
namespace {

using syntax::Closeness;
using syntax::Node;
using syntax::Part;
using syntax::Role;
using syntax::Variable;

bool is_dictionary(const Variable& variable) {
    return variable.holds == syntax::ValueType::dictionary;
}

bool is_collection(const Variable& variable) {
    const Node& value = variable.value;
    // In C++, `int x{0}` has braces too.
    const bool braced_scalar = !variable.type.empty() && value.text().starts_with('{');
    const std::vector<Node> made = value.find({Role::list, Role::comprehension, Role::allocation});
    return contains(variable.type, "[") || is_dictionary(variable) ||
           variable.holds == syntax::ValueType::collection || value.is(Role::tuple) ||
           (!braced_scalar && !made.empty() && made.front().begin() == value.begin());
}

/// The values in a collection's initialiser, as written; a dictionary's keys are not among them.
Strings values_in(const Variable& variable) {
    Strings values;
    for (const Node& node : variable.value.descendants()) {
        if (node.is(Role::pair)) {
            values.emplace_back(node.part(Part::value).text());
        }
    }
    if (values.empty()) {
        const Node& list = variable.value;
        const std::vector<Node> parts = list.children();
        const bool is_made = !parts.empty() && list.is(Role::allocation);
        for (const Node& child : is_made ? parts.back().children() : parts) {
            values.emplace_back(child.text());
        }
    }
    return values;
}

bool lists_keys(const Variable& variable) {
    return variable.value.is(Role::dictionary) && !variable.value.is(Role::comprehension) &&
           variable.value.child(0);
}

bool all_alike(const Strings& texts) {
    return std::ranges::adjacent_find(texts, std::not_equal_to()) == texts.end();
}

class Finder {
public:
    Finder(const syntax::Outline& outline, const Strings& names, const text::Vocabulary& vocabulary)
        : outline_(outline),
          names_(names),
          vocabulary_(vocabulary),
          assigned_(assigned_in(outline.tree().root())) {}

    Slots find() const {
        Slots named = by_name();
        const auto changed = std::ranges::count_if(
            named.all, [&](const Slot& slot) { return is_changed(slot.variable); });
        if (changed > 0) {
            return named;
        }
        for (const Slots& other : {in_dictionary(), in_list()}) {
            if (!other.all.empty()) {
                return other;
            }
        }
        const Slots unnamed = named.all.empty() ? by_behaviour() : Slots{};
        return unnamed.all.empty() ? named : unnamed;
    }

private:
    bool is_changed(const std::string& name) const {
        const bool declared_so =
            std::ranges::any_of(outline_.variables(), [&](const Variable& one) {
                return one.name == name && one.declaration.is(Role::assignment);
            });
        return std::ranges::count(assigned_, name) > (declared_so ? 1 : 0);
    }

    int merit_of(const Variable& variable, Closeness close) const {
        // `RED = "red"` names the thing, and does not say where it is.
        const bool holds_own_name =
            syntax::is_string(variable.value) &&
            std::ranges::any_of(names_, [&](const std::string& name) {
                return contains(lower(variable.value.text()), name) &&
                       syntax::closeness(variable.name, name, vocabulary_) == close;
            });
        if (variable.is_constant || is_collection(variable) || holds_own_name) {
            return 0;
        }
        return 2 * static_cast<int>(std::min(close, Closeness::spelling)) +
               (is_changed(variable.name) ? 3 : 0);
    }

    Slot plain_slot(const Variable& variable) const {
        const bool field =
            variable.scope == Variable::Scope::field && outline_.tree().table().is_script;
        return {field ? Slot::Kind::field : Slot::Kind::plain, variable.name, "",
                variable.name_node.line()};
    }

    Slots by_name() const {
        Slots slots;
        const auto found = syntax::resolve(
            outline_.variables(), names_,
            [&](const Variable& one, Closeness close) { return merit_of(one, close); },
            vocabulary_);
        for (std::size_t index = 0; index < found.size(); ++index) {
            if (found[index] != nullptr) {
                slots.all.push_back(plain_slot(*found[index]));
            } else {
                slots.absent.push_back(names_[index]);
            }
        }
        if (!slots.absent.empty()) {
            slots.all.clear();
        }
        return slots;
    }

    /// The key for `name`: in the dictionary's own declaration, or else anywhere.
    std::optional<std::string> key_for(const Variable& dictionary, const std::string& name) const {
        std::vector<syntax::StringLiteral> candidates = string_literals(dictionary.declaration);
        // A key may be a bare word, as in `dict(red=0)`, if that is no variable.
        for (const Node& entry : dictionary.value.find({Role::pair, Role::named_argument})) {
            const Node key = entry.part(Part::target);
            if (key.is(Role::name) &&
                std::ranges::count(outline_.variables(), key.text(), &Variable::name) == 0) {
                candidates.push_back({std::string(key.text()), key});
            }
        }
        for (const syntax::Call& call : outline_.calls()) {
            if (call.receiver == dictionary.name && !call.arguments.empty()) {
                std::ranges::copy(string_literals(call.arguments[0]),
                                  std::back_inserter(candidates));
            }
        }
        if (!lists_keys(dictionary)) {
            std::ranges::copy(string_literals(outline_.tree().root()),
                              std::back_inserter(candidates));
        }
        for (const syntax::StringLiteral& literal : candidates) {
            if (vocabulary_.like(lower(literal.text), name) == text::Likeness::yes) {
                return literal.text;
            }
        }
        return std::nullopt;
    }

    Slots in_dictionary() const {
        for (const Variable& variable : outline_.variables()) {
            if (!is_dictionary(variable) ||
                (lists_keys(variable) && !all_alike(values_in(variable)))) {
                continue;
            }
            Slots slots;
            for (const std::string& name : names_) {
                if (const auto key = key_for(variable, name)) {
                    slots.all.push_back(
                        {Slot::Kind::entry, variable.name, *key, variable.name_node.line()});
                } else if (const auto apart = lone_variable(outline_, name, vocabulary_)) {
                    slots.all.push_back(*apart);
                }
            }
            // One of many may have a variable to itself.
            const auto entries = std::ranges::count(slots.all, Slot::Kind::entry, &Slot::kind);
            if (slots.all.size() == names_.size() &&
                entries >= std::max(std::ssize(names_) - 1, std::min(std::ssize(names_), 2L))) {
                return slots;
            }
        }
        return {};
    }

    Slots in_list() const {
        const RE2 sized(fmt::format(R"(\[ *{0} *\]|\] *\* *{0}\b|\( *{0} *[,)])", names_.size()));
        for (const Variable& variable : outline_.variables()) {
            const Strings values = values_in(variable);
            const bool listed = values.size() == names_.size() && all_alike(values);
            const bool only_sized = (values.size() < names_.size() || names_.size() <= 2) &&
                                    partial_match(variable.declaration.text(), sized);
            if (is_collection(variable) && !is_dictionary(variable) && names_.size() > 1 &&
                (listed || only_sized)) {
                Slots slots{.in_order = false};
                for (std::size_t index = 0; index < names_.size(); ++index) {
                    slots.all.push_back({Slot::Kind::element, variable.name, std::to_string(index),
                                         variable.name_node.line()});
                }
                return slots;
            }
        }
        return {};
    }

    /// Variables with names that say nothing: the first run of them that start alike and change.
    Slots by_behaviour() const {
        std::map<std::string, Slots> by_value;
        for (const Variable& variable : outline_.variables()) {
            const std::string value(variable.value.text());
            const bool literal = syntax::is_integer(variable.value) ||
                                 syntax::is_string(variable.value) || lower(value) == "false" ||
                                 lower(value) == "true";
            if (!literal || !is_changed(variable.name)) {
                continue;
            }
            Slots& slots = by_value.try_emplace(value, Slots{.in_order = false}).first->second;
            if (std::ranges::count(slots.all, variable.name, &Slot::variable) == 0) {
                slots.all.push_back(plain_slot(variable));
            }
            if (slots.all.size() == names_.size()) {
                return slots;
            }
        }
        return {};
    }

    const syntax::Outline& outline_;
    const Strings& names_;
    const text::Vocabulary& vocabulary_;
    Strings assigned_;
};

}  // namespace

std::string Slot::spelled() const {
    if (kind == Kind::element) {
        return fmt::format("{}[{}]", variable, key);
    }
    return kind == Kind::entry ? fmt::format("{}[\"{}\"]", variable, key) : variable;
}

Slots find_slots(const syntax::Outline& outline, const Strings& names,
                 const text::Vocabulary& vocabulary) {
    return Finder(outline, names, vocabulary).find();
}

}  // namespace grader::probe
