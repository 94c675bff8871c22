#include "grader/program/probe/members.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::probe {
namespace {

using syntax::Role;

/// The item of a written collection that stands for a name: a string, or a constant.
std::optional<std::string> member_for(const syntax::Node& collection, const std::string& name,
                                      const text::Vocabulary& vocabulary) {
    for (const syntax::Node& item : collection.children()) {
        const auto strings = syntax::string_literals(item);
        const std::string written = strings.size() == 1
                                        ? strings.front().text
                                        : std::string(syntax::last_name(item).text());
        const Strings words = text::words_of(written);
        if (words.size() <= 3 && vocabulary.holds(words, {name}, 0) == text::Likeness::yes) {
            return written;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Slot> lone_variable(const syntax::Outline& outline, const std::string& name,
                                  const text::Vocabulary& vocabulary) {
    const Strings assigned = syntax::assigned_in(outline.tree().root());
    const auto merit = [&](const syntax::Variable& variable) {
        const Strings words = syntax::words_of_name(variable.name);
        if (std::ranges::count(assigned, variable.name) <
                (variable.declaration.is(Role::assignment) ? 2 : 1) ||
            !variable.value.is(
                {Role::string, Role::number, Role::boolean, Role::name, Role::member})) {
            return 0;
        }
        return vocabulary.holds(words, {name}, 0) == text::Likeness::yes
                   ? 2
                   : static_cast<int>(std::ranges::any_of(words, [](const std::string& word) {
                         return text::is_listed(word, "whereabouts");
                     }));
    };
    const auto best = std::ranges::max_element(outline.variables(), {}, merit);
    if (best == outline.variables().end() || merit(*best) == 0) {
        return std::nullopt;
    }
    const bool is_field =
        best->scope == syntax::Variable::Scope::field && outline.tree().table().is_script;
    return Slot{is_field ? Slot::Kind::field : Slot::Kind::plain, best->name, "",
                best->name_node.line()};
}

Slots find_members(const syntax::Outline& outline, const Strings& names,
                   const text::Vocabulary& vocabulary) {
    for (const syntax::Node& collection :
         outline.tree().root().find({Role::list, Role::tuple, Role::arguments})) {
        Slots slots;
        std::size_t members = 0;
        for (const std::string& name : names) {
            const auto member = member_for(collection, name, vocabulary);
            members += member ? 1 : 0;
            slots.all.push_back({member ? Slot::Kind::member : Slot::Kind::plain,
                                 member.value_or(name), "", collection.line()});
        }
        const auto other = std::ranges::find(slots.all, Slot::Kind::plain, &Slot::kind);
        if (members < 2 || members + 1 < names.size() || collection.children().size() != members) {
            continue;
        }
        // With no variable for it, it may be added to the collection later, if it is ever named.
        if (other != slots.all.end()) {
            const auto variable = lone_variable(outline, other->variable, vocabulary);
            const auto names_it = [&](const syntax::StringLiteral& literal) {
                return vocabulary.like(lower(literal.text), other->variable) == text::Likeness::yes;
            };
            if (!variable &&
                std::ranges::none_of(syntax::string_literals(outline.tree().root()), names_it)) {
                return {};
            }
            *other = variable.value_or(Slot{Slot::Kind::member, other->variable, "", other->line});
        }
        return slots;
    }
    return {};
}

bool removes_members(const syntax::Outline& outline) {
    return std::ranges::any_of(outline.calls(), [](const syntax::Call& call) {
        return text::is_listed(lower(call.name), "removing");
    });
}

}  // namespace grader::probe
