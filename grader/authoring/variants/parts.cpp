#include <algorithm>

#include "grader/authoring/variants/model.hpp"

// The same code, shared out in another way.

namespace grader::authoring::variants {
namespace {

/// A subprogram, a class or a constant at the top level of the file.
struct Definition {
    syntax::Node node;
    std::string name;
    bool is_constant = false;
};

std::vector<Definition> definitions_of(const Model& model) {
    using syntax::Role;
    const Strings assigned = syntax::assigned_in(model.root());
    std::vector<Definition> all;
    for (const syntax::Node& node : model.root().children()) {
        const auto& subprograms = model.outline().subprograms();
        const auto inner = std::ranges::find_if(
            subprograms, [&](const syntax::Subprogram& one) { return node.contains(one.node); });
        const bool starts = std::ranges::any_of(subprograms, [&](const syntax::Subprogram& one) {
            return one.is_entry && node.contains(one.node);
        });
        const Strings own = syntax::assigned_in(node);
        if (starts || !model.has_own_lines(node)) {
            continue;
        }
        if (node.is({Role::subprogram, Role::class_definition, Role::wrapper}) &&
            inner != subprograms.end()) {
            all.push_back({node, inner->owner.empty() ? inner->name : inner->owner});
        } else if (model.table().is_script && own.size() == 1 && is_constant_name(own.front()) &&
                   node.is(Role::expression_statement) && node.find({Role::call}).empty() &&
                   std::ranges::count(assigned, own.front()) == 1) {
            all.push_back({node, own.front(), true});
        }
    }
    return all;
}

/// The names at the top level of the file that a piece of code needs.
Names needs_of(const Model& model, const syntax::Node& code) {
    Names top;
    for (const syntax::Variable& variable : model.outline().variables()) {
        if (variable.scope == syntax::Variable::Scope::global) {
            top.insert(variable.name);
        }
    }
    for (const syntax::Subprogram& subprogram : model.outline().subprograms()) {
        top.insert(subprogram.owner.empty() ? subprogram.name : subprogram.owner);
    }
    for (const syntax::Node& type : model.root().find({syntax::Role::class_definition})) {
        top.emplace(type.part(syntax::Part::name).text());
    }
    Names needs;
    for (const syntax::Node& use : code.find({syntax::Role::name, syntax::Role::type_name})) {
        const std::string name(use.text());
        const syntax::Subprogram* inside = model.outline().enclosing(use);
        const bool is_own =
            inside != nullptr &&
            (std::ranges::count(inside->parameters, name, &syntax::Parameter::name) > 0 ||
             std::ranges::any_of(model.outline().variables(), [&](const syntax::Variable& one) {
                 return one.name == name && one.inside == inside &&
                        one.scope == syntax::Variable::Scope::local;
             }));
        if (top.contains(name) && !is_own) {
            needs.insert(name);
        }
    }
    return needs;
}

/// Those that need nothing which stays behind, with the constants that they use.
std::vector<Definition> movable(const Model& model) {
    std::vector<Definition> moved = definitions_of(model);
    for (std::size_t before = 0; before != moved.size();) {
        before = moved.size();
        const std::vector<Definition> all = moved;
        std::erase_if(moved, [&](const Definition& one) {
            const auto is_moved = [&](const std::string& name) {
                return std::ranges::count(all, name, &Definition::name) > 0;
            };
            const auto uses_it = [&](const Definition& other) {
                return other.node != one.node && needs_of(model, other.node).contains(one.name);
            };
            return !std::ranges::all_of(needs_of(model, one.node), is_moved) ||
                   (one.is_constant && std::ranges::none_of(all, uses_it));
        });
    }
    return moved;
}

}  // namespace

Rewrite in_a_subprogram(const Model& model) {
    const auto& main = model.main_part();
    const auto definition = model.around("subprogram", main);
    if (!definition || main.size() < 2 ||
        (model.entry() == nullptr &&
         (main.front().column() > 0 || holds_word(model.text(), "main")))) {
        return {};
    }
    // In a subprogram, a return would mean something else, and a script's variables would be out
    // of the others' reach.
    for (const syntax::Node& statement : main) {
        if (!statement.find({syntax::Role::return_statement}).empty()) {
            return {};
        }
        for (const std::string& name : syntax::assigned_in(statement)) {
            if (model.entry() == nullptr &&
                std::ranges::any_of(model.outline().subprograms(), [&](const auto& other) {
                    return needs_of(model, other.node).contains(name);
                })) {
                return {};
            }
        }
    }
    const syntax::Node& neighbour = model.entry() != nullptr ? model.entry()->node : main.front();
    const std::size_t place = model.start_of(neighbour);
    return {{{place, place, model.beside(neighbour, *definition)},
             {model.start_of(main.front()), model.end_of(main.back()),
              model.beside(main.front(), model.phrase("call").value_or(""))}}};
}

Rewrite in_two_files(const Model& model) {
    const auto module = model.phrase("module");
    const std::vector<Definition> moved = movable(model);
    if (!module || moved.empty() || !model.other_files().empty()) {
        return {};
    }
    Rewrite rewrite;
    Strings names;
    Strings texts;
    for (const Definition& one : moved) {
        // The comment at the top of the file is not the first definition's.
        const std::size_t start =
            model.start_of(one.node) > 0 ? model.start_of(one.node) : one.node.begin();
        texts.emplace_back(trim(model.text().substr(start, model.end_of(one.node) - start)));
        const std::size_t next = model.text().find_first_not_of('\n', model.end_of(one.node));
        rewrite.edits.push_back({start, std::min(next, model.text().size()), ""});
        names.push_back(one.name);
    }
    rewrite.edits.front().text =
        replace_all(model.phrase("load").value_or(""), "$NAMES", join(names, ", ")) + "\n";
    Strings imports;
    for (const syntax::Node& node : model.root().children()) {
        if (node.is(syntax::Role::import)) {
            imports.emplace_back(trim(node.text()));
        }
    }
    const std::string path(
        trim(replace_all(model.phrase("module_file").value_or(""), "$FIRST", names.front())));
    rewrite.added = {{path, replace_all(replace_all(*module, "$IMPORTS", join(imports, "\n")),
                                        "$BODY", join(texts, "\n\n\n"))}};
    rewrite.changes = {in_words(names) + " in " + path};
    return rewrite;
}

}  // namespace grader::authoring::variants
