#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/source/classes/classes.hpp"
#include "grader/kinds/source/classes/trace.hpp"

namespace grader::check {
namespace {

using syntax::Effect;
using syntax::Node;
using syntax::Part;
using syntax::Role;

class DemonstrationJudge {
public:
    DemonstrationJudge(Answer& answer, const Setup& setup)
        : answer_(answer), setup_(setup), sites_(demonstration_sites(answer)) {}

    Finding judge(const Demonstration& wanted) {
        Finding result;
        for (const std::string& name : wanted.creates) {
            const FoundClass named = class_named(answer_, name);
            if (named.found == nullptr) {
                return named.otherwise;
            }
            classes_.push_back(named.found);
            result.add(creation_of(*named.found));
        }
        for (const std::string& name : wanted.calls) {
            result.add(result.is_no() ? Finding() : call_of(name));
        }
        if (wanted.prints && !result.is_no()) {
            result.add(printing());
        }
        if (wanted.refusal && !result.is_no()) {
            result.add(refusal_of(*wanted.refusal));
        }
        return result;
    }

private:
    Finding lacks(const std::string& word, const std::string& what) const {
        return unless_unreadable(answer_, {word}, absent({"Your main program " + what + "."}));
    }

    Finding creation_of(const OwnClass& wanted) {
        const auto makes_one = [&](std::string_view name) {
            return std::ranges::any_of(own_classes(answer_), [&](const OwnClass& one) {
                return one.name == name && one.is_a(wanted);
            });
        };
        bool made = false;
        const auto note = [&](const SourceFile& file, const Node& node) {
            made = true;
            steps_.push_back({&file, node});
        };
        for (const Site& site : sites_) {
            // `make_unique<Account>(...)` names the class among its type arguments.
            const std::vector<Node> types =
                site.call->node.part(Part::callee).find({Role::type_name});
            if (makes_one(site.call->name) || std::ranges::any_of(types, [&](const Node& one) {
                    return makes_one(one.text());
                })) {
                note(*site.file, site.call->node);
            }
        }
        for (const SourceFile& file : source_files(answer_)) {
            for (const syntax::Variable& one : file.outline.variables()) {
                const bool runs = one.inside == nullptr || file.outline.main_reaches(*one.inside);
                if (runs && makes_one(one.type) &&
                    (file.outline.tree().table().declaring_constructs ||
                     one.value.is(Role::allocation))) {
                    note(file, one.name_node);
                }
                if (makes_one(one.type) ||
                    makes_one(last_name(one.value.part(Part::callee)).text())) {
                    objects_.push_back(one.name);
                }
            }
        }
        return made ? Finding::yes()
                    : lacks(wanted.name, fmt::format("creates no `{}`", wanted.name));
    }

    std::vector<Method> methods() const {
        std::vector<Method> all;
        for (const OwnClass& one : own_classes(answer_)) {
            if (std::ranges::any_of(classes_,
                                    [&](const OwnClass* made) { return made->is_a(one); })) {
                std::ranges::copy_if(
                    one.methods, std::back_inserter(all), [](const Method& method) {
                        return !method.code->is_constructor && !method.code->is_entry;
                    });
            }
        }
        return all;
    }

    /// Without a name to go by, it is one that changes the object: the class's own, if it has any.
    Candidates method_named(const std::string& wanted) const {
        Strings written;
        Strings changers;
        Strings own_changers;
        for (const Method& method : methods()) {
            written.push_back(method.code->name);
            if (!method.code->is_implicit && is_changer(answer_, method)) {
                changers.push_back(method.code->name);
                if (std::ranges::count(classes_, method.code->owner, &OwnClass::name) > 0) {
                    own_changers.push_back(method.code->name);
                }
            }
        }
        // `getInterest` is like `add_interest` too.
        Candidates named = members_named(answer_, changers, wanted);
        const Candidates any = members_named(answer_, written, wanted);
        if (named.by_name || any.by_name) {
            return named.by_name && std::ranges::any_of(named.names,
                                                        [&](const std::string& name) {
                                                            return is_among(name, any.names);
                                                        })
                       ? named
                       : any;
        }
        const Candidates own = members_named(answer_.context(), own_changers, wanted);
        return own.names.empty() && classes_.front()->lineage.size() == 1 ? named : own;
    }

    std::vector<Site> calls_of(const Strings& names) const {
        std::vector<Site> found;
        std::ranges::copy_if(sites_, std::back_inserter(found),
                             [&](const Site& site) { return is_among(site.call->name, names); });
        return found;
    }

    Finding call_of(const std::string& wanted) {
        Candidates named = method_named(wanted);
        if (!named.by_name) {
            // The call may be written although the method is not.
            Strings called;
            for (const Site& site : sites_) {
                called.push_back(site.call->receiver.empty() ? "" : site.call->name);
            }
            const Candidates unwritten = members_named(answer_.context(), called, wanted);
            named = unwritten.by_name ? unwritten : named;
        }
        const std::vector<Site> calls = calls_of(named.names);
        if (calls.empty()) {
            return unless_called_otherwise(named, wanted);
        }
        const auto is_called = [&](const std::string& name) { return !calls_of({name}).empty(); };
        if (!named.by_name && !std::ranges::all_of(named.names, is_called)) {
            return Finding::cannot_tell(calls.front().file->evidence(
                fmt::format("It is not clear which of your methods is `{}`.", wanted),
                calls.front().call->node));
        }
        if (!has_calls_) {
            steps_.clear();
        }
        has_calls_ = true;
        const auto on_an_object = std::ranges::find_if(
            calls, [&](const Site& site) { return is_among(site.call->receiver, objects_); });
        const Site& first = on_an_object == calls.end() ? calls.front() : *on_an_object;
        steps_.push_back({first.file, first.call->node});
        for (const Site& site : calls) {
            if (on_an_object == calls.end()) {
                objects_.push_back(
                    site.call->receiver.substr(0, site.call->receiver.find_first_of("[.")));
            }
        }
        return Finding::yes();
    }

    /// A method may be run by another one, be handed on as a value, or go by a name not known.
    Finding unless_called_otherwise(const Candidates& named, const std::string& wanted) const {
        const std::string name = named.by_name ? named.names.front() : wanted;
        for (const Method& method : methods()) {
            const bool may_be_it =
                named.by_name ? is_among(method.code->name, named.names)
                              : !members_named(answer_.context(), {method.code->name}, wanted)
                                        .names.empty() &&
                                    method.code->owner == classes_.front()->name;
            if (may_be_it && !method.code->is_implicit &&
                method.file->outline.main_reaches(*method.code)) {
                return Finding::cannot_tell(method.file->evidence(
                    fmt::format("`{}` runs, but it is not clear that your main program calls `{}`.",
                                method.code->name, named.by_name ? name : wanted),
                    method.code->name_node));
            }
        }
        return lacks(name, fmt::format("never calls `{}`", name));
    }

    /// Whether this can run after the last of the steps, as far as the order of the text shows.
    bool follows_the_steps(const SourceFile& file, const Node& node) const {
        const auto follows = [&](const Step& step) {
            return step.file != &file || node.end() >= step.node.end() ||
                   file.outline.enclosing(node) != file.outline.enclosing(step.node) ||
                   std::ranges::any_of(loops(file.outline.tree().root()), [&](const Node& loop) {
                       return loop.contains(node) && loop.contains(step.node);
                   });
        };
        return has_calls_ ? std::ranges::all_of(steps_, follows)
                          : std::ranges::any_of(steps_, follows);
    }

    /// Whether a method, or one that it runs, prints something other than fixed words.
    bool shows_a_value(const syntax::Subprogram* target) const {
        return std::ranges::any_of(source_files(answer_), [&](const SourceFile& file) {
            return std::ranges::any_of(file.outline.places(Effect::prints), [&](const Node& place) {
                const syntax::Subprogram* inside = file.outline.enclosing(place);
                return inside != nullptr &&
                       (inside == target || file.outline.reaches(target, *inside)) &&
                       has_a_value(place, Strings());
            });
        });
    }

    /// Whether what is printed uses one of these variables, or with none given any at all.
    static bool has_a_value(const Node& place, const Strings& names) {
        const Node shown = place.is(Role::call) ? place.part(Part::arguments) : place;
        if (!names.empty()) {
            return uses_any(shown, names);
        }
        std::vector<Node> used = identifiers(shown);
        std::erase_if(used, [&](const Node& name) {
            return name == identifiers(place).front() ||
                   syntax::matches(name.text(), name.table().line_end);
        });
        return !used.empty() || contains(shown.text(), place.table().self);
    }

    Finding printing() {
        std::optional<Evidence> other;
        for (const SourceFile& file : source_files(answer_)) {
            for (const syntax::Variable& one : file.outline.variables()) {
                if (uses_any(one.value, objects_)) {
                    objects_.push_back(one.name);
                }
            }
            for (const Node& loop : file.outline.tree().root().find({Role::each_loop})) {
                if (uses_any(loop.part(Part::value), objects_)) {
                    objects_.emplace_back(declared_name(loop.part(Part::target)).text());
                }
            }
            for (const Node& place : file.outline.places(Effect::prints)) {
                const syntax::Subprogram* inside = file.outline.enclosing(place);
                if ((inside != nullptr && !file.outline.main_reaches(*inside)) ||
                    !follows_the_steps(file, place) || !has_a_value(place, {})) {
                    continue;
                }
                if (!objects_.empty() && has_a_value(place, objects_)) {
                    return Finding::yes();
                }
                if (!other && !place.enclosing({Role::catch_clause})) {
                    other = file.evidence("It is not clear whether this prints the result.", place);
                }
            }
        }
        const auto shows = [&](const Site& site) {
            return uses_any(site.call->node, objects_) &&
                   follows_the_steps(*site.file, site.call->node) &&
                   std::ranges::any_of(site.call->targets, [&](const syntax::Subprogram* target) {
                       return !target->is_constructor && shows_a_value(target);
                   });
        };
        if (std::ranges::any_of(sites_, shows)) {
            return Finding::yes();
        }
        return other ? Finding::cannot_tell(*other)
                     : lacks("print", "does not print the result afterwards");
    }

    Finding refusal_of(const Refusal& wanted) const {
        const Candidates named = method_named(wanted.method);
        const std::vector<Site> calls = calls_of(named.names);
        if (calls.empty()) {
            return unless_called_otherwise(named, wanted.method);
        }
        return ask_refused(answer_, calls, wanted, setup_);
    }

    struct Step {
        const SourceFile* file;
        Node node;
    };

    Answer& answer_;
    const Setup& setup_;
    const std::vector<Site>& sites_;
    std::vector<const OwnClass*> classes_;
    Strings objects_;  ///< The variables that hold them, or something taken from them.
    /// The first of each call that was asked for, or else the creations.
    std::vector<Step> steps_;
    bool has_calls_ = false;
};

}  // namespace

Finding ask_demonstrates(Answer& answer, const Demonstration& wanted, const Setup& setup) {
    return DemonstrationJudge(answer, setup).judge(wanted);
}

}  // namespace grader::check
