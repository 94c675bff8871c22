#include "grader/kinds/source/classes/model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grader/base/unicode.hpp"
#include "grader/check/code/classes.hpp"
#include "grader/kinds/source/questions.hpp"
#include "grader/syntax/members.hpp"

namespace grader::check {
namespace {

using syntax::Closeness;
using syntax::Part;
using syntax::Role;

std::vector<OwnClass> gather_classes(Answer& answer) {
    std::vector<OwnClass> all;
    for (const SourceFile& file : source_files(answer)) {
        for (syntax::Class& one : syntax::classes_of(file.outline)) {
            all.push_back({std::move(one), &file});
        }
    }
    for (OwnClass& one : all) {
        for (const SourceFile& file : source_files(answer)) {
            for (const syntax::Subprogram& code : file.outline.subprograms()) {
                if (code.owner_node ? code.owner_node == one.node : code.owner == one.name) {
                    one.methods.push_back({&file, &code});
                }
            }
        }
        one.lineage = syntax::lineage_of(one, all);
    }
    return all;
}

bool names_an_error(const std::string& name) {
    return syntax::matches(name, "(?i).*(error|exception)");
}

/// Not a class that only holds the main program, nor an error's unless one is wanted.
bool may_stand_for(const OwnClass& one, const std::string& wanted) {
    const bool is_error = std::ranges::any_of(one.lineage, [](const OwnClass* above) {
        return std::ranges::any_of(above->parents, names_an_error);
    });
    const bool has_objects = !one.parents.empty() || one.is_record ||
                             std::ranges::any_of(one.members, [](const syntax::Member& member) {
                                 return !member.is_static && lower(member.name) != "main";
                             });
    return has_objects && is_error == names_an_error(wanted);
}

class Casting {
public:
    explicit Casting(Answer& answer)
        : context_(answer.context()),
          mentioned_(*context_.part<Mentioned>()),
          classes_(own_classes(answer)),
          waiting_(mentioned_.classes) {
        // `Account` is like both `BankAccount` and `SavingsAccount`, so parents choose first.
        std::stable_partition(waiting_.begin(), waiting_.end(), [&](const std::string& name) {
            return !is_among(name, mentioned_.subclasses);
        });
        cast([&](const std::string& name) { return by_name(name, Closeness::exact, false); });
        // `extends: Exception` names the library's.
        std::erase_if(waiting_, [&](const std::string& name) {
            return names_an_error(name) && !is_among(name, mentioned_.subclasses) &&
                   std::ranges::any_of(mentioned_.heirs,
                                       [&](const auto& heir) { return heir.second == name; });
        });
        cast([&](const std::string& name) { return by_name(name, Closeness::spelling, false); });
        cast([&](const std::string& name) { return by_name(name, Closeness::within, true); });
        cast([&](const std::string& name) { return by_telling_word(name); });
        cast([&](const std::string& name) {
            const std::string seen = free_for(name).empty() ? "" : by_behaviour(answer, name, "");
            const auto found = std::ranges::find(classes_, seen, &OwnClass::name);
            return found != classes_.end() && is_free(*found) ? &*found : nullptr;
        });
        cast([&](const std::string& name) { return left_over(name, true); });
        cast([&](const std::string& name) { return by_name(name, Closeness::within, false); });
        cast([&](const std::string& name) { return left_over(name, false); });
    }

    const OwnClass* chosen(const std::string& name) const {
        return chosen_.contains(name) ? chosen_.at(name) : nullptr;
    }

    std::vector<const OwnClass*> free_for(const std::string& name) const {
        std::vector<const OwnClass*> free;
        for (const OwnClass& one : classes_) {
            if (is_free(one) && may_stand_for(one, name)) {
                free.push_back(&one);
            }
        }
        return free;
    }

private:
    template <typename Choose>
    void cast(Choose choose) {
        for (const std::string& name : Strings(waiting_)) {
            if (const OwnClass* one = choose(name)) {
                chosen_[name] = one;
                std::erase(waiting_, name);
            }
        }
    }

    bool is_free(const OwnClass& one) const {
        return std::ranges::none_of(
            chosen_, [&](const auto& taken) { return taken.second->name == one.name; });
    }

    bool is_in_its_place(const OwnClass& one, const std::string& name) const {
        return (one.lineage.size() > 1) == is_among(name, mentioned_.subclasses);
    }

    const OwnClass* by_name(const std::string& name, Closeness least, bool in_its_place) const {
        const auto merit = [&](const OwnClass& one) {
            const bool same_noun =
                lower(name).ends_with(lower(one.name)) || lower(one.name).ends_with(lower(name));
            return std::tuple(may_stand_for(one, name), is_in_its_place(one, name), same_noun,
                              one.members.size());
        };
        const OwnClass* best = nullptr;
        for (const OwnClass& one : classes_) {
            if (is_free(one) && (!in_its_place || is_in_its_place(one, name)) &&
                syntax::member_closeness(one.name, names_of_class(context_, name)) >= least &&
                (may_stand_for(one, name) || (least > Closeness::within && !is_shell(one, name))) &&
                (best == nullptr || merit(one) > merit(*best))) {
                best = &one;
            }
        }
        return best;
    }

    /// `HourlyWorker` for `HourlyEmployee`: by a word that none of the rubric's other classes has.
    const OwnClass* by_telling_word(const std::string& name) const {
        Strings words = syntax::words_of_name(name);
        for (const std::string& other : mentioned_.classes) {
            std::erase_if(words, [&](const std::string& word) {
                return other != name && is_among(word, syntax::words_of_name(other));
            });
        }
        std::vector<const OwnClass*> free = free_for(name);
        std::erase_if(free, [&](const OwnClass* one) {
            return words.empty() ||
                   syntax::member_closeness(one->name, join(words, "_")) == Closeness::none;
        });
        return free.size() == 1 && is_in_its_place(*free.front(), name) ? free.front() : nullptr;
    }

    /// A class may bear the task's name and hold only `main`, with the real one beside it.
    bool is_shell(const OwnClass& one, const std::string& name) const {
        return !free_for(name).empty() && std::ranges::any_of(one.methods, [](const Method& own) {
            return own.code->is_entry;
        });
    }

    const OwnClass* left_over(const std::string& name, bool in_its_place) const {
        std::vector<const OwnClass*> free = free_for(name);
        std::erase_if(free, [&](const OwnClass* one) {
            return in_its_place && !is_in_its_place(*one, name);
        });
        const auto rivals = std::ranges::count_if(waiting_, [&](const std::string& other) {
            return free.size() == 1 && may_stand_for(*free.front(), other) &&
                   (!in_its_place || is_in_its_place(*free.front(), other));
        });
        return rivals == 1 ? free.front() : nullptr;
    }

    const Context& context_;
    const Mentioned& mentioned_;
    const std::vector<OwnClass>& classes_;
    Strings waiting_;
    std::map<std::string, const OwnClass*> chosen_;
};

}  // namespace

bool OwnClass::is_a(const OwnClass& other) const {
    return std::ranges::count(lineage, &other) > 0;
}

Evidence OwnClass::evidence(const std::string& message) const {
    return file->evidence(message, name_node);
}

const std::vector<OwnClass>& own_classes(Answer& answer) {
    return answer.shared<std::vector<OwnClass>>("", [&] { return gather_classes(answer); });
}

FoundClass class_named(Answer& answer, const std::string& wanted) {
    const Casting& casting = answer.shared<Casting>("", [&] { return Casting(answer); });
    if (const OwnClass* found = casting.chosen(wanted)) {
        if (found->name != wanted) {
            answer.note(
                fmt::format("Your `{}` was marked as `{}`.", shorten(found->name, 80), wanted));
        }
        return {found};
    }
    const auto doubt = [&](Evidence evidence) {
        return FoundClass{nullptr, Finding::cannot_tell(std::move(evidence)).named(wanted)};
    };
    if (const auto free = casting.free_for(wanted); !free.empty()) {
        Evidence evidence = free.front()->evidence(
            fmt::format("It is not clear which of your classes is `{}`.", wanted));
        evidence.unknowns = {{Unknown::Kind::type, free.front()->name, wanted}};
        return doubt(std::move(evidence));
    }
    const std::string maker = by_behaviour(answer, wanted, "");
    for (const SourceFile& file : source_files(answer)) {
        for (const syntax::Call& call : file.outline.calls()) {
            if ((call.node.is(Role::creation) || call.name == maker) && !call.targets.empty() &&
                !call.targets.front()->is_constructor) {
                return doubt(file.evidence("This makes an object without a class.", call.node));
            }
        }
    }
    return {nullptr, unless_unreadable(
                         answer, {wanted, "class"},
                         absent({fmt::format("Your program has no class `{}`.", wanted)}, wanted))};
}

Candidates members_named(const Context& context, const Strings& written,
                         const std::string& wanted) {
    const auto closeness = [&](const std::string& name, const std::string& to) {
        return syntax::member_closeness(name, names_of_member(context, to));
    };
    const Mentioned& mentioned = *context.part<Mentioned>();
    const Strings& rivals =
        is_among(wanted, mentioned.methods) ? mentioned.methods : mentioned.fields;
    Candidates best;
    Closeness nearest_yet = Closeness::none;
    for (const std::string& name : written) {
        Closeness close = closeness(name, wanted);
        const bool is_another = std::ranges::any_of(rivals, [&](const std::string& other) {
            const Closeness rival = closeness(name, other);
            return rival >= Closeness::within && rival > close && close < Closeness::spelling;
        });
        close = close == Closeness::akin ? Closeness::none : std::min(close, Closeness::spelling);
        if (is_another || close < nearest_yet || is_among(name, best.names)) {
            continue;
        }
        if (close > nearest_yet) {
            best = {{}, true};
            nearest_yet = close;
        }
        best.names.push_back(name);
    }
    return best;
}

Candidates members_named(Answer& answer, const Strings& written, const std::string& wanted) {
    Candidates named = members_named(answer.context(), written, wanted);
    // What a member does counts for more than a name that is only alike.
    if (written.empty() ||
        (named.by_name &&
         syntax::member_closeness(named.names.front(), names_of_member(answer.context(), wanted)) >=
             Closeness::spelling)) {
        return named;
    }
    const std::string seen = by_behaviour(answer, "", wanted);
    // A field may have been read through its getter.
    const auto found = std::ranges::find_if(written, [&](const std::string& name) {
        return !seen.empty() && syntax::member_closeness(name, seen) >= Closeness::spelling;
    });
    return found == written.end() ? named
                                  : Candidates{{is_among(seen, written) ? seen : *found}, true};
}

bool is_field(const syntax::Node& target, const Method& method) {
    syntax::Node root = syntax::unbracketed(target);
    const syntax::SyntaxTable& table = method.file->outline.tree().table();
    while (root.is({Role::member, Role::subscript})) {
        root = syntax::unbracketed(root.part(Part::object));
        if (root.text().ends_with(table.self) && root.text().size() <= table.self.size() + 1) {
            return true;
        }
    }
    const std::string_view name = root.text();
    return !table.is_script && root.is(Role::name) &&
           std::ranges::count(method.code->parameters, name, &syntax::Parameter::name) == 0 &&
           std::ranges::none_of(method.file->outline.variables(), [&](const syntax::Variable& one) {
               return one.name == name && one.inside == method.code;
           });
}

std::vector<syntax::Node> changes_in(const Method& method) {
    std::vector<syntax::Node> changes;
    for (const syntax::Node& node : method.code->node.find({Role::assignment, Role::unary})) {
        if ((node.is(Role::assignment) || is_increment(node)) &&
            std::ranges::any_of(node.child(0).is(Role::targets) ? node.child(0).children()
                                                                : std::vector{node.child(0)},
                                [&](const syntax::Node& one) { return is_field(one, method); })) {
            changes.push_back(node);
        }
    }
    // `items.add(x)`, as a statement of its own.
    for (const syntax::Call& call : method.file->outline.calls()) {
        const syntax::Node object = call.node.part(Part::object)
                                        ? call.node.part(Part::object)
                                        : call.node.part(Part::callee).part(Part::object);
        const auto is_held = [&](const syntax::Variable& one) {
            return one.scope == syntax::Variable::Scope::field &&
                   one.name == last_name(object).text();
        };
        if (call.inside == method.code && call.node.parent().is(Role::expression_statement) &&
            is_field(object, method) &&
            std::ranges::any_of(method.file->outline.variables(), is_held)) {
            changes.push_back(call.node);
        }
    }
    return changes;
}

bool uses_any(const syntax::Node& expression, const Strings& names) {
    return std::ranges::any_of(syntax::identifiers(expression), [&](const syntax::Node& name) {
        const syntax::Node above = name.parent();
        const bool is_label = (above.is(Role::member) && above.part(Part::name) == name) ||
                              (above.is(Role::named_argument) && above.child(0) == name);
        return !is_label && is_among(name.text(), names);
    });
}

}  // namespace grader::check
