#include "grader/syntax/classes.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"

namespace grader::syntax {
namespace {

/// "Shape" for `geometry.Shape<T>`.
std::string bare_type(std::string_view written) {
    written = written.substr(0, written.find_first_of("<[({"));
    return std::string(trim(written.substr(written.find_last_of(".:") + 1)));
}

void add_parents(const Node& holder, Strings& parents) {
    for (const Node& child : holder.children()) {
        if (child.is(Role::parents)) {
            add_parents(child, parents);
        } else if (holder.is(Role::parents) &&
                   !child.is({Role::filler, Role::named_argument, Role::arguments})) {
            parents.push_back(bare_type(child.text()));
        }
    }
}

bool lies_directly_in(const Node& node, const Class& owner) {
    return node.enclosing({Role::class_definition}) == owner.node;
}

void add_methods(const Outline& outline, Class& owner) {
    for (const Subprogram& one : outline.subprograms()) {
        if (one.owner_node == owner.node &&
            (one.parent == nullptr || one.parent->owner_node != owner.node)) {
            owner.members.push_back(
                {one.is_constructor ? Member::Kind::constructor : Member::Kind::method, one.name,
                 one.return_type, one.parameters, one.name_node, one.node, one.is_static});
        }
    }
    // Those with no body here: prototypes and abstract methods.
    for (const Node& node : owner.node.find({Role::prototype, Role::subprogram})) {
        const Node name = last_name(declared_name(node.part(Part::name)));
        const Node whole = node.is(Role::prototype) ? node.enclosing({Role::declaration}) : node;
        const Subprogram* inside = outline.enclosing(node);
        if (name && lies_directly_in(node, owner) && owner.node.contains(whole) &&
            (inside == nullptr || inside->begin < owner.node.begin()) &&
            std::ranges::count(owner.members, name, &Member::name_node) == 0) {
            owner.members.push_back(
                {name.text() == owner.name ? Member::Kind::constructor : Member::Kind::method,
                 std::string(name.text()), std::string(whole.part(Part::type).text()),
                 parameters_of(node), name, whole, has_modifier(whole, node.table().static_word)});
        }
    }
}

void add_fields(const Outline& outline, Class& owner) {
    for (const Variable& one : outline.variables()) {
        // An assignment to a property's name makes no field.
        if (one.scope == Variable::Scope::field && lies_directly_in(one.declaration, owner) &&
            std::ranges::none_of(owner.members, [&](const Member& member) {
                return member.name == one.name && member.kind == Member::Kind::property;
            })) {
            Member field{Member::Kind::field, one.name,        one.type,     {},
                         one.name_node,       one.declaration, one.is_static};
            outline.tree().syntax().refine_member(field, owner);
            owner.members.push_back(std::move(field));
        }
    }
}

/// In a script, a constructor that stands in no class is one, with the methods that name it.
Class class_made_by(const Subprogram& constructor, const Outline& outline) {
    Class found{constructor.name, constructor.node, constructor.name_node};
    for (const Subprogram& one : outline.subprograms()) {
        if (one.owner == found.name) {
            found.members.push_back(
                {one.is_constructor ? Member::Kind::constructor : Member::Kind::method, one.name,
                 "", one.parameters, one.name_node, one.node});
        }
    }
    for (const Variable& one : outline.variables()) {
        if (one.scope == Variable::Scope::field && one.inside != nullptr &&
            one.inside->owner == found.name) {
            found.members.push_back(
                {Member::Kind::field, one.name, "", {}, one.name_node, one.declaration});
        }
    }
    for (Member& member : found.members) {
        outline.tree().syntax().refine_member(member, found);
    }
    for (const Call& call : outline.calls()) {
        if (call.inside == &constructor && !call.receiver.empty() && !call.arguments.empty() &&
            call.arguments.front().text() == outline.tree().table().self) {
            found.parents.push_back(call.receiver);
        }
    }
    return found;
}

}  // namespace

std::vector<Class> classes_of(const Outline& outline) {
    const Tree& tree = outline.tree();
    std::vector<Class> classes;
    for (const Node& node : tree.root().find({Role::class_definition})) {
        const Node name = node.part(Part::name);
        Class found{std::string(name.text()), node, name};
        if (!name || (!node.part(Part::body) && !node.text().ends_with(");"))) {
            continue;
        }
        add_parents(node, found.parents);
        add_methods(outline, found);
        for (Member& method : found.members) {
            tree.syntax().refine_member(method, found);
        }
        add_fields(outline, found);
        std::ranges::stable_sort(found.members, {},
                                 [](const Member& one) { return one.name_node.begin(); });
        const Node outer = node.parent().is(Role::wrapper) ? node.parent() : node;
        found.is_abstract = matches(outer.text(), "(?s)" + tree.table().abstract_class);
        found.is_record = matches(outer.text(), "(?s)" + tree.table().record_class);
        classes.push_back(std::move(found));
    }
    for (const Subprogram& one : outline.subprograms()) {
        if (tree.table().is_script && one.is_constructor && one.name == one.owner &&
            !one.owner_node) {
            classes.push_back(class_made_by(one, outline));
        }
    }
    return classes;
}

std::string initialized_by(const Node& initializer) {
    const std::string_view text = initializer.text();
    return bare_type(text.substr(text.starts_with(':') ? 1 : 0));
}

std::vector<Node> arguments_of(const Node& call_or_initializer) {
    const std::vector<Node> parts = call_or_initializer.children();
    const auto list = std::ranges::find_if(parts, [](const Node& part) {
        return part.is({Role::arguments, Role::list});
    });
    return list == parts.end() ? std::vector<Node>() : list->children();
}

std::vector<Handover> handovers_in(const Subprogram& method, const Class& owner) {
    const SyntaxTable& table = method.node.table();
    const auto is_parent = [&](const std::string& written) {
        return matches(written, table.parent_word) || is_among(bare_type(written), owner.parents);
    };
    std::vector<Handover> found;
    for (const Node& node : method.node.find({Role::initializer, Role::call})) {
        if (is_switched_off(node)) {
            continue;
        }
        Handover handover{node, arguments_of(node)};
        if (node.is(Role::initializer)) {
            const std::string name = initialized_by(node);
            handover.to_parent = is_parent(name);
            if (handover.to_parent || name == table.self || name == owner.name) {
                found.push_back(std::move(handover));
            }
            continue;
        }
        const std::string name(last_name(node.part(Part::callee)).text());
        if (name.empty()) {
            continue;
        }
        if (const std::string receiver = receiver_of(node); is_parent(receiver)) {
            handover.name =
                method.is_constructor && (name == method.name || method.node == owner.node) ? ""
                                                                                            : name;
            if (!handover.arguments.empty() && handover.arguments.front().text() == table.self) {
                handover.arguments.erase(handover.arguments.begin());
            }
            found.push_back(std::move(handover));
        } else if (receiver.empty() && method.is_constructor && name != table.self &&
                   matches(name, table.parent_word) && !node.parent().is(Role::member)) {
            found.push_back(std::move(handover));
        }
    }
    return found;
}

}  // namespace grader::syntax
