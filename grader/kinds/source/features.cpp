// Questions about what a program uses, under whatever names.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/kinds/source/questions.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

/// Places in the code, of which a question wants so many.
struct Instances {
    std::set<std::string> names;
    Evidence first;

    void add(const SourceFile& file, const Node& node, std::string name) {
        first = names.empty() ? file.evidence("", node) : first;
        names.insert(std::move(name));
    }
};

Finding too_few(const Region& region, std::size_t found, std::size_t wanted,
                const std::string& noun, const std::string& more) {
    return region.lacks(found == 0
                            ? fmt::format("has no {}{}", noun, more)
                            : fmt::format("has {}{}, but needs {}",
                                          counted(static_cast<double>(found), noun), more, wanted));
}

bool is_in_capitals(std::string_view name) {
    return syntax::matches(name, R"(_*\p{Lu}[\p{Lu}\d_]+)");
}

/// Whether a value is settled before the program is run, and never drawn or typed.
bool is_settled(const SourceFile& file, const Node& value) {
    const bool is_empty = value.is({Role::list, Role::dictionary}) && value.children().empty();
    return value && !is_empty && value.find({Role::call, Role::lambda}).empty() &&
           (value.is({Role::dictionary, Role::allocation}) ||
            std::ranges::all_of(syntax::identifiers(value), [&](const Node& name) {
                return is_in_capitals(name.text()) ||
                       std::ranges::any_of(file.outline.variables(), [&](const auto& other) {
                           return other.name == name.text() && other.is_constant &&
                                  other.value.is(Role::number);
                       });
            }));
}

bool is_used(const Region& region, const Node& declared) {
    return std::ranges::any_of(source_files(region.answer), [&](const SourceFile& file) {
        return std::ranges::any_of(syntax::identifiers(file.outline.tree().root()),
                                   [&](const Node& name) {
                                       return name != declared && name.text() == declared.text() &&
                                              region.runs(file, name);
                                   });
    });
}

bool is_changed(const Region& region, const syntax::Variable& variable) {
    long changes = variable.declaration.is(Role::assignment) ? -1 : 0;
    for (const SourceFile& file : source_files(region.answer)) {
        changes +=
            std::ranges::count(syntax::assigned_in(file.outline.tree().root()), variable.name);
    }
    return changes > 0;
}

}  // namespace

Finding ask_own_subprograms(const Region& region, std::size_t count) {
    Instances used;
    std::optional<Evidence> idle;
    for (const SourceFile& file : source_files(region.answer)) {
        for (const syntax::Subprogram& one : file.outline.subprograms()) {
            if ((one.is_entry && !file.outline.tree().table().is_script) || one.is_implicit ||
                one.is_constructor || &one == region.only.subprogram) {
                continue;
            }
            if (!one.is_stub && region.holds(file, &one)) {
                used.add(file, one.name_node, one.owner + "." + one.name);
            } else if (!idle && !region.only) {
                idle =
                    file.evidence(fmt::format("`{}` {}.", one.name,
                                              one.is_stub ? "does nothing yet" : "is never called"),
                                  one.name_node);
            }
        }
    }
    if (used.names.size() >= count) {
        return Finding::yes(used.first);
    }
    Finding no = too_few(region, used.names.size(), count, "subprogram", " of your own in use");
    if (idle) {
        no.evidence.message += " " + idle->message;
        no.evidence.source = idle->source;
    }
    const auto& table = source_files(region.answer).front().outline.tree().table();
    return unless_unreadable(region.answer, table.defining_words, no);
}

Finding ask_constants(const Region& region, std::size_t count) {
    Instances named;
    Instances unmarked;
    for (const SourceFile& file : source_files(region.answer)) {
        const syntax::Tree& tree = file.outline.tree();
        for (const Node& macro : tree.root().find({Role::macro})) {
            if (macro.part(Part::value) && is_used(region, macro.part(Part::name))) {
                named.add(file, macro, std::string(macro.part(Part::name).text()));
            }
        }
        for (const syntax::Variable& variable : file.outline.variables()) {
            const bool is_marked = variable.is_constant || (tree.table().constant_words.empty() &&
                                                            is_in_capitals(variable.name));
            const bool looks_it = is_in_capitals(variable.name) ||
                                  (tree.table().constant_words.empty() &&
                                   variable.scope != syntax::Variable::Scope::local &&
                                   variable.value.is(Role::number));
            if ((is_marked || looks_it) &&
                (is_settled(file, variable.value) ||
                 (is_in_capitals(variable.name) && variable.value.is(Role::call) &&
                  !variable.value.find({Role::quoted}).empty() &&
                  !file.outline.does(syntax::Effect::reads_input, variable.value))) &&
                (variable.is_constant || !is_changed(region, variable)) &&
                is_used(region, variable.name_node)) {
                (is_marked ? named : unmarked).add(file, variable.name_node, variable.name);
            }
        }
    }
    if (named.names.size() >= count) {
        return Finding::yes(named.first);
    }
    if (named.names.size() + unmarked.names.size() >= count) {
        unmarked.first.message = "This value never changes, but is not marked as a constant.";
        return Finding::cannot_tell(unmarked.first);
    }
    const auto& table = source_files(region.answer).front().outline.tree().table();
    return unless_unreadable(
        region.answer, table.constant_words,
        too_few(region, named.names.size(), count, "named constant", " in use"));
}

Finding ask_collection(const Region& region, std::size_t count) {
    bool may_be_built = ask_opens_file(region).is_yes();
    for (const SourceFile& file : source_files(region.answer)) {
        const Node root = file.outline.tree().root();
        for (const Node& list : root.find({Role::list, Role::tuple, Role::dictionary})) {
            if (list.children().size() >= count && !syntax::is_switched_off(list)) {
                return Finding::yes(file.evidence("", list));
            }
        }
        // `List.of(a, b, c)`, and one `add` after another.
        std::map<std::string, std::size_t> added;
        for (const syntax::Call& call : file.outline.calls()) {
            if (!call.receiver.empty() && !syntax::is_print_call(call.node) &&
                text::is_listed(lower(call.name), "collecting_calls") &&
                (added[call.receiver] += call.arguments.size()) >= count) {
                return Finding::yes(file.evidence("", call.node));
            }
        }
        may_be_built = may_be_built || !added.empty() ||
                       std::ranges::any_of(file.outline.variables(), [](const auto& variable) {
                           return variable.holds == syntax::ValueType::collection ||
                                  variable.holds == syntax::ValueType::dictionary;
                       });
    }
    const std::string what = fmt::format("has no list, array or dictionary of {} items", count);
    return may_be_built ? region.lacks(what + " written out")
                              .in_doubt("It may build one, so your teacher will look.")
                        : unless_unreadable(region.answer, {"[", "{"}, region.lacks(what));
}

Finding ask_opens_file(const Region& region) {
    for (const SourceFile& file : source_files(region.answer)) {
        const std::string& opens = file.outline.tree().table().opens;
        for (const syntax::Call& call : file.outline.calls()) {
            if (call.targets.empty() && syntax::matches(call.receiver + "." + call.name, opens) &&
                region.runs(file, call.node)) {
                return Finding::yes(file.evidence("", call.node));
            }
        }
        // `ifstream scores("scores.txt");` has no call, and to the grammar may be a prototype.
        for (const Node& declaration : file.outline.tree().root().find({Role::declaration})) {
            const Node type = syntax::last_name(declaration.part(Part::type));
            if (file.outline.tree().table().declaring_constructs &&
                syntax::matches("." + std::string(type.text()), opens) &&
                declaration.text().find_first_of("({") != std::string_view::npos &&
                region.runs(file, declaration)) {
                return Finding::yes(file.evidence("", declaration));
            }
        }
    }
    return unless_unreadable(region.answer, {"open"}, region.lacks("opens no file"));
}

Finding ask_catches(const Region& region) {
    for (const SourceFile& file : source_files(region.answer)) {
        for (const Node& clause : file.outline.tree().root().find({Role::catch_clause})) {
            if (region.runs(file, clause)) {
                return Finding::yes(file.evidence("", clause));
            }
        }
    }
    return unless_unreadable(region.answer, {"try"}, region.lacks("catches no exception"));
}

}  // namespace grader::check
