#include "grader/kinds/source/subprograms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/text/tokens.hpp"

namespace grader::check {
namespace {

struct Role {
    std::string name;
    Strings also;
    std::vector<text::Tokens> prints;
};

using Roles = std::vector<Role>;

enum class Naming { none, other, misspelt, exact };

const Roles& roles_of(const Context& context) {
    static const Roles none;
    const auto* roles = context.part<Roles>();
    return roles == nullptr ? none : *roles;
}

Naming naming_of(const syntax::Subprogram& subprogram, const Role& role) {
    const auto is_named = [&](const std::string& name) {
        return syntax::same_name(subprogram.name, name);
    };
    if (subprogram.name == role.name) {
        return Naming::exact;
    }
    if (is_named(role.name)) {
        return Naming::misspelt;
    }
    return std::ranges::any_of(role.also, is_named) ? Naming::other : Naming::none;
}

std::ptrdiff_t phrases_held(const syntax::Subprogram& subprogram, const syntax::Outline& outline,
                            const Role& role) {
    std::string text;
    for (const syntax::StringLiteral& literal : syntax::string_literals(subprogram.body)) {
        if (outline.enclosing(literal.node) == &subprogram) {
            text += literal.text + " ";
        }
    }
    // A rule of dashes or stars may touch the words.
    const text::Tokens words = text::reduce(replace_all(text, "-", " "));
    return std::ranges::count_if(
        role.prints, [&](const text::Tokens& phrase) { return text::holds(words, phrase); });
}

/// How well a subprogram fits, by its name and then by its words. Nothing fits worse than zero.
using Fit = std::pair<Naming, std::ptrdiff_t>;

Fit fit_of(const syntax::Subprogram& subprogram, const syntax::Outline& outline, const Roles& roles,
           const Role& role) {
    const Naming naming = naming_of(subprogram, role);
    const bool is_another = std::ranges::any_of(
        roles, [&](const Role& other) { return naming_of(subprogram, other) > naming; });
    if (subprogram.is_stub || is_another) {
        return {};
    }
    if (naming >= Naming::misspelt) {
        return {naming, 0};
    }
    const bool converses =
        subprogram.is_entry || outline.does(syntax::Effect::reads_input, subprogram);
    return {naming, converses ? 0 : phrases_held(subprogram, outline, role)};
}

std::pair<Fit, const syntax::Subprogram*> best_fit(const Context& context,
                                                   const syntax::Outline& outline,
                                                   const std::string& name) {
    const Roles& roles = roles_of(context);
    const auto listed = std::ranges::find(roles, name, &Role::name);
    const Role role = listed == roles.end() ? Role{name} : *listed;
    std::pair<Fit, const syntax::Subprogram*> best;
    for (const syntax::Subprogram& subprogram : outline.subprograms()) {
        const Fit fit = fit_of(subprogram, outline, roles, role);
        // In Python a later `def` replaces an earlier one; elsewhere it is an overload.
        const bool replaces = best.second != nullptr && fit == best.first &&
                              subprogram.name == best.second->name &&
                              (outline.tree().grammar() == syntax::Grammar::python
                                   ? subprogram.parent == best.second->parent &&
                                         subprogram.owner == best.second->owner
                                   : subprogram.parameters.size() < best.second->parameters.size());
        if (fit > best.first || replaces) {
            best = {fit, &subprogram};
        }
    }
    return best;
}

}  // namespace

void read_subprograms(const yaml::Value& value, Context& context) {
    Roles roles;
    for (const yaml::Value& entry : value.entries()) {
        yaml::Fields fields(entry);
        Role role{entry.name(), fields.optional("also").texts()};
        for (const yaml::Value& phrase : fields.optional("prints").items()) {
            role.prints.push_back(text::reduce(replace_all(phrase.text(), "-", " ")));
            if (role.prints.back().empty()) {
                phrase.fault("a phrase under `prints` needs at least one word");
            }
        }
        roles.push_back(std::move(role));
    }
    context.keep(std::make_shared<const Roles>(std::move(roles)));
}

const syntax::Subprogram* find_subprogram(const Context& context, const syntax::Outline& outline,
                                          const std::string& name) {
    return best_fit(context, outline, name).second;
}

FoundSubprogram find_subprogram(Answer& answer, const std::string& name) {
    return answer.shared<FoundSubprogram>(name, [&] {
        FoundSubprogram found;
        Fit best;
        for (const SourceFile& file : source_files(answer)) {
            if (const auto [fit, subprogram] = best_fit(answer.context(), file.outline, name);
                fit > best) {
                best = fit;
                found = {&file, subprogram};
            }
        }
        // `wrongTurn` is how Java spells `wrong_turn`, and needs no remark.
        if (found && found.subprogram->name != name &&
            (answer.language().name() == "python" ||
             syntax::words_of_name(found.subprogram->name) != syntax::words_of_name(name))) {
            answer.note(fmt::format("Your `{}` was marked as `{}`.",
                                    shorten(found.subprogram->name, 80), name));
        }
        return found;
    });
}

FoundSubprogram find_even_stub(Answer& answer, const std::string& name) {
    if (const FoundSubprogram found = find_subprogram(answer, name)) {
        return found;
    }
    for (const SourceFile& file : source_files(answer)) {
        if (const syntax::Subprogram* stub = file.outline.subprogram(name);
            stub != nullptr && stub->is_stub) {
            return {&file, stub};
        }
    }
    return {};
}

Strings listed_subprograms(const Context& context) {
    Strings names;
    std::ranges::transform(roles_of(context), std::back_inserter(names), &Role::name);
    return names;
}

}  // namespace grader::check
