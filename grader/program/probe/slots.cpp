#include "grader/program/probe/slots.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

namespace grader::probe {
namespace {

using syntax::Node;
using syntax::Variable;

bool is_collection(const Variable& variable) {
    static const RE2 type(R"(\[|[Mm]ap|Dictionary|List|vector|array|Set\b)");
    static const RE2 value(R"(^([\[{]|new |dict\b|list\(|set\())");
    // In C++, `int x{0}` has braces too.
    const bool braced_scalar = !variable.type.empty() && variable.value.text().starts_with('{');

    return RE2::PartialMatch(variable.type, type) || variable.value.is("tuple") ||
           (!braced_scalar && RE2::PartialMatch(variable.value.text(), value));
}

bool is_dictionary(const Variable& variable) {
    static const RE2 named(R"(^dict\b|[Mm]ap *<|Dictionary *<)");
    return variable.value.is({"dictionary", "dictionary_comprehension"}) ||
           RE2::PartialMatch(variable.type, named) ||
           RE2::PartialMatch(variable.value.text(), named);
}

/// The values in a collection's initialiser, as written; a dictionary's keys are not among them.
Strings values_in(const Variable& variable) {
    Strings values;
    for (const Node& node : variable.value.descendants()) {
        if (node.is("pair")) {
            values.emplace_back(node.field("value").text());
        }
    }
    if (values.empty()) {
        const Node list = variable.value.is("array_creation_expression")
                              ? variable.value.children().back()
                              : variable.value;
        for (const Node& child : list.children()) {
            values.emplace_back(child.text());
        }
    }
    return values;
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
        const bool python = outline_.tree().grammar() == syntax::Grammar::python;
        return std::ranges::count(assigned_, name) > (python ? 1 : 0);
    }

    /// How well a variable's name fits; 0 for not at all.
    int fit(const Variable& variable, const std::string& name) const {
        const std::string whole = lower(variable.name);
        const Strings words = syntax::words_of_name(variable.name);
        const auto is_like = [&](const std::string& word) {
            return vocabulary_.like(word, name) == text::Likeness::yes ||
                   (word.size() > 2 && name.starts_with(word));
        };
        const bool holds_own_name =
            syntax::is_string(variable.value) && contains(lower(variable.value.text()), name);
        if (variable.is_constant || is_collection(variable) || holds_own_name) {
            return 0;
        }
        int score = 0;
        if (whole == name) {
            score = 6;
        } else if (contains(whole, name)) {
            score = 4;
        } else if (std::ranges::any_of(words, is_like)) {
            score = 2;
        }
        return score == 0 ? 0 : score + (is_changed(variable.name) ? 3 : 0);
    }

    Slot plain_slot(const Variable& variable) const {
        const bool field = variable.scope == Variable::Scope::field &&
                           outline_.tree().grammar() == syntax::Grammar::python;
        return {field ? Slot::Kind::field : Slot::Kind::plain, variable.name, "",
                variable.name_node.line()};
    }

    Slots by_name() const {
        Slots slots;
        for (const std::string& name : names_) {
            const auto best = std::ranges::max_element(
                outline_.variables(), {}, [&](const Variable& one) { return fit(one, name); });
            if (best != outline_.variables().end() && fit(*best, name) > 0 &&
                std::ranges::count(slots.all, best->name, &Slot::variable) == 0) {
                slots.all.push_back(plain_slot(*best));
            } else {
                slots.absent.push_back(name);
            }
        }
        if (!slots.absent.empty()) {
            slots.all.clear();
        }
        return slots;
    }

    /// The key for `name`: in the dictionary's own declaration, or else anywhere.
    std::optional<std::string> key_for(const Variable& dictionary, const std::string& name) const {
        const bool lists_keys = dictionary.value.is("dictionary") && dictionary.value.child(0);
        std::vector<syntax::StringLiteral> candidates = string_literals(dictionary.declaration);
        for (const syntax::Call& call : outline_.calls()) {
            if (call.receiver == dictionary.name && !call.arguments.empty()) {
                std::ranges::copy(string_literals(call.arguments[0]),
                                  std::back_inserter(candidates));
            }
        }
        if (!lists_keys) {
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
                (variable.value.is("dictionary") && !all_alike(values_in(variable)))) {
                continue;
            }
            Slots slots;
            for (const std::string& name : names_) {
                if (const auto key = key_for(variable, name)) {
                    slots.all.push_back(
                        {Slot::Kind::entry, variable.name, *key, variable.name_node.line()});
                }
            }
            if (slots.all.size() == names_.size()) {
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
                                    RE2::PartialMatch(variable.declaration.text(), sized);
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
