#include "grader/kinds/source/classes/sites.hpp"

#include <algorithm>
#include <deque>

namespace grader::check {
namespace {

/// A method that talks to the user, and leaves every change to others.
bool is_a_menu(Answer& answer, const syntax::Subprogram* code) {
    return std::ranges::any_of(own_classes(answer), [&](const OwnClass& owner) {
        return std::ranges::any_of(owner.methods, [&](const Method& method) {
            return method.code == code && !loops(code->node).empty() &&
                   changes_in(method).empty() &&
                   method.file->outline.does(syntax::Effect::reads_input, *code);
        });
    });
}

/// Nothing unless this names a member of one of the program's classes, and does not call it.
std::optional<syntax::Call> use_of_member(Answer& answer, const syntax::Node& node) {
    using syntax::Part;
    const syntax::Node above = node.parent();
    const std::vector<syntax::Node> names = identifiers(node);
    if (names.empty() || above.part(Part::callee) == node || above.is(syntax::Role::prototype)) {
        return std::nullopt;
    }
    syntax::Call use{std::string(names.back().text()), std::string(node.child(0).text()), node};
    bool is_own = false;
    for (const OwnClass& owner : own_classes(answer)) {
        is_own = is_own || std::ranges::count(owner.members, use.name, &syntax::Member::name) > 0;
        for (const Method& method : owner.methods) {
            if (method.code->name == use.name) {
                use.targets.push_back(method.code);
            }
        }
    }
    if (above.is(syntax::Role::assignment) && above.child(0) == node) {
        use = {"set_" + use.name, use.receiver, above, {above.part(Part::value)}, {}, use.targets};
    }
    return is_own ? std::optional(use) : std::nullopt;
}

std::vector<syntax::Call> implied_calls(Answer& answer, const SourceFile& file) {
    using syntax::Role;
    const syntax::Tree& tree = file.outline.tree();
    std::vector<syntax::Call> calls;
    for (const syntax::Node& node :
         tree.root().find({Role::member, Role::reference, Role::qualified_name})) {
        if (auto use = use_of_member(answer, node)) {
            calls.push_back(std::move(*use));
        }
    }
    for (const syntax::Variable& one : file.outline.variables()) {
        const bool makes =
            tree.table().declaring_constructs
                ? !one.value || one.value.is({Role::arguments, Role::list})
                : one.value.is(Role::allocation) && one.value.child(0).is(Role::arguments);
        if (makes && one.scope != syntax::Variable::Scope::field &&
            std::ranges::count(own_classes(answer), one.type, &OwnClass::name) > 0) {
            calls.push_back({one.type, "", one.name_node, one.value.children()});
        }
    }
    return calls;
}

struct AllSites {
    std::deque<syntax::Call> implied;
    std::vector<Site> sites;
};

AllSites gather_sites(Answer& answer) {
    AllSites all;
    for (const SourceFile& file : source_files(answer)) {
        for (const syntax::Call& call : file.outline.calls()) {
            all.sites.push_back({&file, &call});
        }
        for (syntax::Call& call : implied_calls(answer, file)) {
            call.inside = file.outline.enclosing(call.node);
            all.sites.push_back({&file, &all.implied.emplace_back(std::move(call)), true});
        }
    }
    std::erase_if(all.sites, [&](const Site& site) {
        return !is_in_demonstration(answer, *site.file, site.call->node);
    });
    return all;
}

}  // namespace

bool is_an_objects_method(Answer& answer, const syntax::Subprogram* code) {
    // `new App().run()` is still the main program.
    return code != nullptr && !code->is_static && !code->is_entry && !is_a_menu(answer, code) &&
           std::ranges::any_of(
               answer.context().part<Mentioned>()->classes, [&](const std::string& name) {
                   const OwnClass* named = class_named(answer, name).found;
                   return std::ranges::any_of(own_classes(answer), [&](const OwnClass& one) {
                       return one.name == code->owner && named != nullptr &&
                              (one.is_a(*named) || named->is_a(one));
                   });
               });
}

bool is_in_demonstration(Answer& answer, const SourceFile& file, const syntax::Node& node) {
    const syntax::Subprogram* inside = file.outline.enclosing(node);
    return (inside == nullptr || file.outline.main_reaches(*inside)) &&
           !is_an_objects_method(answer, inside) && !is_switched_off(node);
}

const std::vector<Site>& demonstration_sites(Answer& answer) {
    return answer.shared<AllSites>("", [&] { return gather_sites(answer); }).sites;
}

bool is_changer(Answer& answer, const Method& method) {
    std::vector<const syntax::Subprogram*> run = method.file->outline.reached_from(method.code);
    run.push_back(method.code);
    return std::ranges::any_of(own_classes(answer), [&](const OwnClass& owner) {
        return std::ranges::any_of(owner.methods, [&](const Method& other) {
            // An override may leave the change to its parent's version.
            const bool is_run =
                std::ranges::count(run, other.code) > 0 || other.code->name == method.code->name;
            return is_run && !other.code->is_constructor && !changes_in(other).empty();
        });
    });
}

bool names_a_changer(Answer& answer, const std::string& name) {
    return std::ranges::any_of(own_classes(answer), [&](const OwnClass& owner) {
        return std::ranges::any_of(owner.methods, [&](const Method& method) {
            return method.code->name == name && !method.code->is_constructor &&
                   is_an_objects_method(answer, method.code) && is_changer(answer, method);
        });
    });
}

}  // namespace grader::check
