#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/source/classes/classes.hpp"

namespace grader::check {
namespace {

using syntax::Member;

struct Declared {
    const OwnClass* owner;
    const Member* member;

    Evidence evidence(const std::string& what) const {
        return owner->file->evidence(fmt::format("`{}` {}.", member->name, what),
                                     member->name_node);
    }
};

enum class Sort { fields, methods };

std::vector<Declared> declared_in(const std::vector<const OwnClass*>& classes, Sort sort) {
    std::vector<Declared> all;
    for (const OwnClass* owner : classes) {
        for (const Member& member : owner->members) {
            if (member.kind != Member::Kind::constructor &&
                (member.kind == Member::Kind::field) == (sort == Sort::fields)) {
                all.push_back({owner, &member});
            }
        }
    }
    return all;
}

Strings names_of(const std::vector<Declared>& members) {
    Strings names;
    std::ranges::transform(members, std::back_inserter(names),
                           [](const Declared& one) { return one.member->name; });
    return names;
}

/// Puts a question to each member that may be the wanted one. Those that are found by name need
/// one yes, as overloads do. Those that are merely left over must agree.
template <typename Question>
Finding ask_member(Answer& answer, const OwnClass& owner, std::vector<Declared> all,
                   const std::string& wanted, Question question) {
    const std::string& text_form = owner.node.table().text_form;
    // The scenarios may have taken the text form for a method that describes.
    const Candidates seen = members_named(answer, names_of(all), wanted);
    Candidates named{
        {},
        wanted == "text_form" || (seen.by_name && syntax::matches(seen.names.front(), text_form))};
    Strings written;
    for (const Declared& one : all) {
        if (!syntax::matches(one.member->name, text_form)) {
            written.push_back(one.member->name);
        } else if (named.by_name) {
            named.names.push_back(one.member->name);
        }
    }
    named = named.by_name ? named : members_named(answer, written, wanted);
    std::erase_if(all,
                  [&](const Declared& one) { return !is_among(one.member->name, named.names); });
    if (all.empty()) {
        const std::string what = wanted == "text_form" ? "text form" : "`" + wanted + "`";
        return absent(owner.evidence(fmt::format("`{}` has no {}.", owner.name, what)), wanted);
    }
    Findings findings;
    std::ranges::transform(all, std::back_inserter(findings), question);
    const auto passed = std::ranges::count_if(findings, &Finding::is_yes);
    if (passed == std::ssize(all) || (passed > 0 && named.by_name)) {
        return Finding::yes();
    }
    if (!named.by_name && findings.front().is_no()) {
        findings.front().evidence.message.insert(
            0, fmt::format("`{}` has nothing called `{}`. ", owner.name, wanted));
    }
    return passed == 0 ? findings.front()
                       : Finding::cannot_tell(owner.evidence(fmt::format(
                             "It is not clear which member of `{}` is `{}`.", owner.name, wanted)));
}

/// The fields among which the wanted one is. If none has its name, a getter may, and show which.
std::vector<Declared> possible_fields(Answer& answer, const std::vector<const OwnClass*>& classes,
                                      const std::string& wanted) {
    std::vector<Declared> fields = declared_in(classes, Sort::fields);
    const Candidates getters =
        members_named(answer, names_of(declared_in(classes, Sort::methods)), wanted);
    if (!getters.by_name || members_named(answer.context(), names_of(fields), wanted).by_name) {
        return fields;
    }
    Strings read;
    for (const OwnClass* owner : classes) {
        for (const Method& method : owner->methods) {
            if (is_among(method.code->name, getters.names)) {
                for (const syntax::Node& name : identifiers(method.code->body)) {
                    read.emplace_back(name.text());
                }
            }
        }
    }
    std::vector<Declared> behind = fields;
    std::erase_if(behind, [&](const Declared& one) { return !is_among(one.member->name, read); });
    return behind.empty() || members_named(answer, names_of(behind), wanted).names.empty() ? fields
                                                                                           : behind;
}

Finding privacy_of(const Declared& one) {
    return one.member->is_private
               ? Finding::yes()
               : Finding::no(Proof::quoted_line(),
                             one.evidence("is not private, so code outside the class can use it"),
                             Fault::wrong("public field"));
}

/// The bodies of a method. It has none if it is abstract.
std::vector<Method> bodies_of(const Declared& one) {
    std::vector<Method> bodies;
    std::ranges::copy_if(one.owner->methods, std::back_inserter(bodies), [&](const Method& method) {
        return method.code->name == one.member->name;
    });
    return bodies;
}

Finding written_out(const Declared& one) {
    const std::vector<Method> bodies = bodies_of(one);
    // Unlike a function, a method that returns a constant may be all that was asked for.
    const auto is_empty = [](const Method& method) {
        return method.code->is_stub &&
               std::ranges::none_of(
                   method.code->body.find({syntax::Role::return_statement}),
                   [](const syntax::Node& result) {
                       return result.child(0).is({syntax::Role::number, syntax::Role::boolean});
                   });
    };
    return !one.owner->is_abstract && std::ranges::all_of(bodies, is_empty)
               ? absent(one.evidence("does nothing yet"), one.member->name)
               : Finding::yes();
}

/// The class's own methods that may replace the wanted one. If a parent has that, only its name
/// will do.
std::vector<Declared> possible_overrides(Answer& answer, const OwnClass& owner,
                                         const std::string& wanted) {
    const auto inherited =
        declared_in({owner.lineage.begin() + 1, owner.lineage.end()}, Sort::methods);
    const Candidates named = members_named(answer, names_of(inherited), wanted);
    std::vector<Declared> own = declared_in({&owner}, Sort::methods);
    std::erase_if(own, [&](const Declared& one) {
        return named.by_name && wanted != "text_form" && !is_among(one.member->name, named.names);
    });
    return own;
}

/// Whether the parent's own code calls the method, or something of its type may hold the subclass.
bool is_used_as_parent(Answer& answer, const Declared& one, const OwnClass& parent) {
    const auto may_hold = [&](const syntax::Node& declaration) {
        const std::string written(declaration.text());
        return syntax::matches(written, fmt::format(R"((?s).*\b{0}\s*[*&>\[].*|{0}\b.*\b{1}\b.*)",
                                                    parent.name, one.owner->name));
    };
    return std::ranges::any_of(source_files(answer), [&](const SourceFile& file) {
        return std::ranges::any_of(
                   file.outline.calls(),
                   [&](const syntax::Call& call) {
                       return call.name == one.member->name && call.inside != nullptr &&
                              (call.inside->owner == parent.name ||
                               std::ranges::any_of(call.inside->parameters,
                                                   [&](const syntax::Parameter& given) {
                                                       return contains(given.type, parent.name);
                                                   }));
                   }) ||
               std::ranges::any_of(file.outline.variables(), may_hold,
                                   &syntax::Variable::declaration);
    });
}

Finding overriding_of(Answer& answer, const Declared& one) {
    const Member& member = *one.member;
    const std::vector<const OwnClass*> above(one.owner->lineage.begin() + 1,
                                             one.owner->lineage.end());
    std::vector<Declared> replaced = declared_in(above, Sort::methods);
    std::erase_if(replaced, [&](const Declared& old) {
        return old.member->name != member.name ||
               (!one.owner->node.table().is_script &&
                old.member->parameters.size() != member.parameters.size());
    });
    const bool is_the_languages =
        syntax::matches(member.name, one.owner->node.table().implicit_methods);
    if (replaced.empty() && !is_the_languages) {
        const Evidence evidence = one.evidence("replaces no method of a parent class");
        // A parent may be the library's.
        return one.owner->parents.size() > above.size() ? Finding::cannot_tell(evidence)
                                                        : absent(evidence);
    }
    const auto is_open = [](const Declared& old) { return old.member->is_virtual; };
    const auto is_promised = [](const Declared& old) { return bodies_of(old).empty(); };
    if (std::ranges::none_of(replaced, is_promised) &&
        (member.hides || (!replaced.empty() && std::ranges::none_of(replaced, is_open)))) {
        const Finding loss = wrong_line(
            one.evidence("only hides the parent's method, which still runs for a variable of the "
                         "parent's type"));
        return replaced.empty() || is_used_as_parent(answer, one, *replaced.front().owner)
                   ? loss
                   : loss.in_doubt("Your program has no such variable, so a teacher will mark it.");
    }
    return written_out(one);
}

}  // namespace

Finding ask_extends(Answer& answer, const OwnClass& owner, const std::string& parent) {
    const OwnClass* above = class_named(answer, parent).found;
    const bool by_name = std::ranges::any_of(owner.lineage, [&](const OwnClass* one) {
        return std::ranges::any_of(one->parents, [&](const std::string& name) {
            // Each language has its own names for the library's errors.
            const std::string error = "(?i).*(error|exception)";
            return name == parent || (above == nullptr && syntax::matches(parent, error) &&
                                      syntax::matches(name, error));
        });
    });
    if (by_name || (above != nullptr && above != &owner && owner.is_a(*above))) {
        return Finding::yes();
    }
    const Evidence evidence = owner.evidence(fmt::format(
        "`{}` does not inherit from `{}`.", owner.name, above != nullptr ? above->name : parent));
    // A constructor function may inherit through its prototype.
    return (above == nullptr && !owner.parents.empty()) ||
                   !owner.node.is(syntax::Role::class_definition)
               ? Finding::cannot_tell(evidence)
               : absent(evidence, owner.name + " parent");
}

Finding ask_field(Answer& answer, const OwnClass& owner, const std::string& name) {
    std::vector<Declared> fields = declared_in({&owner}, Sort::fields);
    if (fields.empty() && owner.is_record) {
        return Finding::cannot_tell(
            owner.evidence("The language itself writes this class's fields."));
    }
    return ask_member(answer, owner, fields, name, [&](const Declared& one) {
        const auto sets_it = [&](const Method& method) {
            return is_among(one.member->name, assigned_in(method.code->node)) ||
                   std::ranges::any_of(method.code->node.find({syntax::Role::initializer}),
                                       [&](const syntax::Node& node) {
                                           return initialized_by(node) == one.member->name;
                                       });
        };
        const auto sets_a_field = [&](const Method& method) {
            return sets_it(method) &&
                   (!method.code->node.find({syntax::Role::initializer}).empty() ||
                    !changes_in(method).empty());
        };
        const bool is_given = contains(one.member->declaration.text(), "=") ||
                              std::ranges::any_of(owner.methods, sets_a_field);
        const bool needs_none = owner.is_record || !one.member->is_private ||
                                !syntax::matches(one.member->type, "(?i)[a-z]+");
        return is_given     ? Finding::yes()
               : needs_none ? Finding::cannot_tell(one.evidence("is given no value in its class"))
                            : absent(one.evidence("is never given a value"));
    });
}

Finding ask_private(Answer& answer, const OwnClass& owner, const std::string& name) {
    const std::vector<Declared> fields = possible_fields(answer, owner.lineage, name);
    // A method is meant only if it has the name, and no field does.
    const auto has_the_name = [&](const Declared& one) {
        return one.member->kind != Member::Kind::property &&
               syntax::words_of_name(one.member->name) == syntax::words_of_name(name);
    };
    const std::vector<Declared> methods = declared_in(owner.lineage, Sort::methods);
    const auto is_private_method = [&](const Declared& one) {
        return has_the_name(one) && one.member->is_private;
    };
    if (std::ranges::any_of(methods, is_private_method) &&
        std::ranges::none_of(fields, has_the_name)) {
        return Finding::yes();
    }
    if (fields.empty() && owner.is_record) {
        return Finding::cannot_tell(
            owner.evidence("The language itself writes this class's fields."));
    }
    // Python's `self` may go by another name.
    if (fields.empty() && std::ranges::any_of(owner.node.find({syntax::Role::assignment}),
                                              [](const syntax::Node& one) {
                                                  return one.child(0).is(syntax::Role::member);
                                              })) {
        return Finding::cannot_tell(
            owner.evidence("It is not clear what this class's fields are."));
    }
    return ask_member(answer, owner, fields, name, privacy_of);
}

Finding ask_all_private(const OwnClass& owner) {
    std::vector<Declared> fields = declared_in({&owner}, Sort::fields);
    std::erase_if(fields, [](const Declared& one) { return one.member->is_static; });
    Finding result = fields.empty()
                         ? absent(owner.evidence(fmt::format("`{}` has no fields.", owner.name)))
                         : Finding::yes();
    for (const Declared& field : fields) {
        result.add(privacy_of(field));
    }
    return result;
}

Finding ask_static(Answer& answer, const OwnClass& owner, const std::string& name) {
    std::vector<Declared> all = declared_in({&owner}, Sort::fields);
    std::ranges::copy(declared_in({&owner}, Sort::methods), std::back_inserter(all));
    return ask_member(answer, owner, all, name, [](const Declared& one) {
        return one.member->is_static
                   ? Finding::yes()
                   : wrong_line(one.evidence("belongs to each object, and not to the class"));
    });
}

Finding ask_method(Answer& answer, const OwnClass& owner, const std::string& name) {
    const std::vector<Declared> all = declared_in(owner.lineage, Sort::methods);
    // A property with no code of its own is its own getter.
    std::vector<Declared> automatic = declared_in(owner.lineage, Sort::fields);
    std::erase_if(automatic, [](const Declared& one) {
        return !one.member->declaration.is(syntax::Role::property) ||
               one.member->declaration.table().is_script;
    });
    if (members_named(answer.context(), names_of(automatic), name).by_name &&
        syntax::matches(name, "(get|is|set)_.*")) {
        return Finding::yes();
    }
    Finding finding = ask_member(answer, owner, all, name, written_out);
    const Strings written = names_of(all);
    // That some method is left over does not show that it is this one.
    return finding.is_yes() && name != "text_form" && !members_named(answer, written, name).by_name
               ? Finding::cannot_tell(owner.evidence(
                     fmt::format("`{}` has no method called `{}`, but another may do its work.",
                                 owner.name, name)))
               : finding;
}

Finding ask_overrides(Answer& answer, const OwnClass& owner, const std::string& name) {
    return ask_member(answer, owner, possible_overrides(answer, owner, name), name,
                      [&](const Declared& one) { return overriding_of(answer, one); });
}

Finding ask_calls_parent(Answer& answer, const OwnClass& owner, const std::string& name) {
    return ask_member(
        answer, owner, possible_overrides(answer, owner, name), name, [&](const Declared& one) {
            const auto hands_on = [&](const Method& method) {
                return std::ranges::count(handovers_in(*method.code, owner), one.member->name,
                                          &syntax::Handover::name) > 0;
            };
            return std::ranges::any_of(bodies_of(one), hands_on)
                       ? Finding::yes()
                       : absent(one.evidence("does not call the parent's version"));
        });
}

}  // namespace grader::check
