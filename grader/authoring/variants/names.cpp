#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "grader/authoring/variants/model.hpp"

namespace grader::authoring::variants {
namespace {

/// Whether this use of a name may be the library's, or be read as text.
bool may_be_foreign(const Model& model, const syntax::Node& use, bool is_subprogram) {
    using syntax::Part;
    using syntax::Role;
    const syntax::Node parent = use.parent();
    const bool is_member = parent.is(Role::member) && parent.part(Part::name) == use;
    const bool is_callee = parent.is(Role::call) && parent.part(Part::callee) == use;
    return use.enclosing({Role::import}) || parent.is({Role::qualified_name, Role::dictionary}) ||
           (parent.is({Role::named_argument, Role::pair}) && parent.part(Part::target) == use) ||
           (is_member && parent.part(Part::object).text() != model.table().self) ||
           (is_callee && (!is_subprogram || parent.part(Part::object)));
}

/// In the style of the name itself.
std::string with_word(const Model& model, const std::string& name, bool is_subprogram) {
    if (is_constant_name(name)) {
        return name + "_VALUE";
    }
    const bool has_capitals = name != lower(name);
    const bool underscores =
        !has_capitals && (model.table().names_have_underscores || contains(name, "_"));
    if (is_subprogram) {
        return name + (underscores ? "_now" : "Now");
    }
    return name + (underscores ? "_value" : "Value");
}

/// A name that shares no word with this one, but is as private and as constant.
std::string unlike(const std::string& name, std::size_t number) {
    return name.substr(0, name.find_first_not_of("_#")) +
           (is_constant_name(name) ? "SETTING" : "thing") + std::to_string(number);
}

}  // namespace

Rewrite renamed(const Model& model, int way) {
    const syntax::Outline& outline = model.outline();
    std::map<std::string, bool> own;  // Each name, and whether it is a subprogram's.
    for (const syntax::Variable& variable : outline.variables()) {
        own.emplace(variable.name, false);
    }
    for (const syntax::Subprogram& subprogram : outline.subprograms()) {
        for (const syntax::Parameter& parameter : subprogram.parameters) {
            own.emplace(parameter.name, false);
        }
    }
    for (const syntax::Subprogram& subprogram : outline.subprograms()) {
        // A method may be one that the library calls, and a name that the rubric uses is the
        // task's.
        if (way == 1 || subprogram.is_entry ||
            !(subprogram.owner.empty() || subprogram.is_static) ||
            holds_word(model.rubric_text(), subprogram.name)) {
            own.erase(subprogram.name);
        } else {
            own[subprogram.name] = true;
        }
    }
    Rewrite rewrite;
    const std::vector<syntax::Node> all = syntax::identifiers(model.root());
    for (const auto& [name, is_subprogram] : own) {
        const std::string other = way == 0 ? with_word(model, name, is_subprogram)
                                           : unlike(name, rewrite.changes.size() + 1);
        std::vector<syntax::Node> uses;
        for (const syntax::Node& use : all) {
            if (use.text() == name) {
                uses.push_back(use);
            }
        }
        const bool callable = is_subprogram;
        if (uses.empty() || name.ends_with('_') || name == model.table().self ||
            contains(model.rubric_text(), "`" + name + "`") || holds_word(model.text(), other) ||
            holds_word(model.other_files(), name) ||
            (std::isupper(name.front()) != 0 && !is_constant_name(name) && !callable) ||
            std::ranges::any_of(uses,
                                [&](auto& use) { return may_be_foreign(model, use, callable); })) {
            continue;
        }
        for (const syntax::Node& use : uses) {
            rewrite.edits.push_back({use.begin(), use.end(), other});
        }
        rewrite.changes.push_back(fmt::format("`{}` for `{}`", other, name));
    }
    return rewrite;
}

}  // namespace grader::authoring::variants
