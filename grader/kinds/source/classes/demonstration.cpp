#include <fmt/core.h>

#include <algorithm>

#include "grader/check/code/classes.hpp"
#include "grader/kinds/source/classes/classes.hpp"
#include "grader/kinds/source/classes/flow.hpp"
#include "grader/syntax/members.hpp"
#include "grader/text/signs.hpp"

namespace grader::check {
namespace {

using syntax::Effect;
using syntax::Node;
using syntax::Part;
using syntax::Role;

struct Step {
    const SourceFile* file;
    Node node;
};

class DemonstrationJudge {
public:
    DemonstrationJudge(Answer& answer, const Setup& setup)
        : answer_(answer), setup_(setup), sites_(demonstration_sites(answer)) {}

    Finding judge(const Demonstration& wanted) {
        const auto least = [&](const std::string& name) {
            return wanted.times.contains(name) ? wanted.times.at(name) : 1;
        };
        Finding result;
        for (const std::string& name : wanted.creates) {
            const FoundClass named = class_named(answer_, name);
            if (named.found == nullptr) {
                return named.otherwise;
            }
            classes_.push_back(named.found);
            result.add(creation_of(*named.found, least(name)));
        }
        // An object may go into a list, and the list to a function, in any order of the text.
        for (int round = 0; round < 3; ++round) {
            for (const SourceFile& file : source_files(answer_)) {
                follow_objects(file);
            }
        }
        for (const std::string& name : wanted.calls) {
            result.add(result.is_no() ? Finding() : call_of(name, least(name)));
        }
        if (wanted.prints && !result.is_no()) {
            result.add(printing());
        }
        for (const auto& [name, times] : wanted.times_printed) {
            result.add(result.is_no() ? Finding()
                       : is_among(name, wanted.creates)
                           ? printing_objects(*class_named(answer_, name).found, times)
                           : printing_results(name, times));
        }
        if (wanted.loops && !result.is_no() && !goes_through(answer_, objects_)) {
            result.add(lacks("for", "has no loop that goes through a list of its objects"));
        }
        for (const std::string& name : wanted.totals) {
            result.add(result.is_no() ? Finding() : total_of(name));
        }
        if (wanted.refusal && !result.is_no()) {
            result.add(
                refusal_of(*wanted.refusal, is_among(wanted.refusal->method, wanted.creates)));
        }
        return result;
    }

private:
    Finding lacks(const std::string& word, const std::string& what) const {
        return unless_unreadable(answer_, {word}, absent({"Your main program " + what + "."}));
    }

    /// How often this code may run: once for each call that leads to it, and without end in a loop.
    long times_run(const SourceFile& file, const Node& node, int depth = 0) const {
        constexpr long many = 1000;
        const syntax::Subprogram* inside = file.outline.enclosing(node);
        if (node.enclosing({Role::loop, Role::comprehension, Role::lambda}) || depth > 3) {
            return many;
        }
        long times = 0;
        for (const SourceFile& user : source_files(answer_)) {
            for (const syntax::Call& call : user.outline.calls()) {
                if (times < many && inside != nullptr &&
                    std::ranges::count(call.targets, inside) > 0) {
                    times += times_run(user, call.node, depth + 1);
                }
            }
        }
        return std::max(times, 1L);
    }

    /// Leaving out the parent costs its own mark, and not a demonstration's too.
    bool should_inherit(const OwnClass& one, const OwnClass& parent) const {
        return one.parents.empty() &&
               std::ranges::any_of(answer_.context().part<Mentioned>()->heirs,
                                   [&](const auto& pair) {
                                       return class_named(answer_, pair.first).found == &one &&
                                              class_named(answer_, pair.second).found == &parent;
                                   });
    }

    /// The expressions and declarations that make an object of the class, wherever they run.
    std::vector<Step> creations_of(const OwnClass& wanted) const {
        const auto makes_one = [&](std::string_view name) {
            return std::ranges::any_of(own_classes(answer_), [&](const OwnClass& one) {
                return one.name == name && (one.is_a(wanted) || should_inherit(one, wanted));
            });
        };
        std::vector<Step> found;
        for (const SourceFile& file : source_files(answer_)) {
            const auto runs = [&](const syntax::Subprogram* inside, const Node& node) {
                return (inside == nullptr || file.outline.main_reaches(*inside)) &&
                       !is_switched_off(node);
            };
            for (const syntax::Call& call : file.outline.calls()) {
                // `make_unique<Account>(...)` names the class among its type arguments.
                const std::vector<Node> types =
                    call.node.part(Part::callee).find({Role::type_name});
                const auto is_its_type = [&](const Node& one) {
                    return makes_one(one.text()) && !one.parent().is(Role::qualified_name);
                };
                if (runs(call.inside, call.node) &&
                    (makes_one(call.name) ||
                     (call.node.is(Role::call) && std::ranges::any_of(types, is_its_type)))) {
                    found.push_back({&file, call.node});
                }
            }
            for (const syntax::Variable& one : file.outline.variables()) {
                const bool is_counted = std::ranges::any_of(found, [&](const Step& step) {
                    return step.file == &file && one.value.contains(step.node);
                });
                if (runs(one.inside, one.name_node) && makes_one(one.type) && !is_counted &&
                    (file.outline.tree().table().declaring_constructs ||
                     one.value.is(Role::allocation))) {
                    found.push_back({&file, one.name_node});
                }
            }
        }
        return found;
    }

    /// In `books.push_back({"Dune"})` and `books.Add(new("Dune"))`, nothing names the class.
    bool may_create_unnamed() const {
        return std::ranges::any_of(source_files(answer_), [](const SourceFile& file) {
            const syntax::Tree& tree = file.outline.tree();
            return std::ranges::any_of(
                tree.root().find({Role::list, Role::allocation, Role::call}), [&](const Node& one) {
                    return tree.table().declaring_constructs
                               ? (one.is(Role::list) &&
                                  one.parent().is({Role::list, Role::arguments})) ||
                                     last_name(one.part(Part::callee)).text().starts_with("emplace")
                               : one.is(Role::allocation) && !one.part(Part::type) &&
                                     one.child(0).is(Role::arguments) &&
                                     !one.parent().is(Role::declarator);
                });
        });
    }

    Finding creation_of(const OwnClass& wanted, long least) {
        long times = 0;
        for (const Step& step : creations_of(wanted)) {
            times += times_run(*step.file, step.node);
            made_.push_back(step);
        }
        if (times >= least || may_create_unnamed()) {
            return Finding::yes();
        }
        return lacks(wanted.name, times == 0 ? fmt::format("creates no `{}`", wanted.name)
                                             : fmt::format("creates {} of `{}`, and needs {}",
                                                           times, wanted.name, least));
    }

    /// Adds the variables that hold the objects, hold collections of them, or are taken from those.
    void follow_objects(const SourceFile& file) {
        const auto holds_one = [&](const Node& node) {
            return uses_any(node, objects_) || std::ranges::any_of(made_, [&](const Step& step) {
                       return step.file == &file && node.contains(step.node);
                   });
        };
        for (const syntax::Call& call : file.outline.calls()) {
            if (!call.receiver.empty() && !is_print_call(call.node) &&
                holds_one(call.node.part(Part::arguments))) {
                objects_.push_back(call.receiver);
            }
            for (const syntax::Subprogram* target : call.targets) {
                for (std::size_t at = 0;
                     !is_an_objects_method(answer_, target) &&
                     at < std::min(call.arguments.size(), target->parameters.size());
                     ++at) {
                    if (is_among(call.arguments[at].text(), objects_) ||
                        (!call.arguments[at].find({Role::list}).empty() &&
                         holds_one(call.arguments[at]))) {
                        objects_.push_back(target->parameters[at].name);
                    }
                }
            }
        }
        for (const syntax::Variable& one : file.outline.variables()) {
            if (holds_one(one.value) || holds_one(one.name_node) ||
                std::ranges::any_of(classes_, [&](const OwnClass* made) {
                    return contains(one.type, made->name);
                })) {
                objects_.push_back(one.name);
            }
        }
        for (const Node& loop : file.outline.tree().root().find({Role::each_loop})) {
            if (holds_one(loop.part(Part::value))) {
                for (const Node& name : identifiers(loop.part(Part::target))) {
                    objects_.emplace_back(name.text());
                }
            }
        }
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

    /// A field or a property, and the methods that only give it. Empty if it is neither.
    Strings ways_to_read(const std::string& name) const {
        const auto is_it = [&](const syntax::Member& member) {
            return member.name == name && member.kind <= syntax::Member::Kind::property;
        };
        if (std::ranges::none_of(own_classes(answer_), [&](const OwnClass& one) {
                return std::ranges::any_of(one.members, is_it);
            })) {
            return {};
        }
        Strings ways{name};
        for (const Method& method : methods()) {
            const std::vector<Node> used = identifiers(method.code->body);
            if (!used.empty() && used.size() <= 2 && used.back().text() == name &&
                changes_in(method).empty()) {
                ways.push_back(method.code->name);
            }
        }
        return ways;
    }

    /// Without a name to go by, it is one that changes the object: the class's own, if it has any.
    Candidates method_named(const std::string& wanted) const {
        if (Strings ways = ways_to_read(by_behaviour(answer_, "", wanted)); !ways.empty()) {
            return {std::move(ways), true};
        }
        Strings written;
        Strings changers;
        Strings own_changers;
        for (const Method& method : methods()) {
            written.push_back(method.code->name);
            if (!method.code->is_implicit && is_changer(answer_, method) &&
                !serves_another(answer_, method.code->name, wanted)) {
                changers.push_back(method.code->name);
                if (std::ranges::count(classes_, method.code->owner, &OwnClass::name) > 0) {
                    own_changers.push_back(method.code->name);
                }
            }
        }
        // A parent's may be abstract, or only the subclasses may have one.
        for (const OwnClass& one : own_classes(answer_)) {
            for (const Method& method : one.methods) {
                if (one.is_a(*classes_.front()) && !method.code->is_constructor &&
                    !is_among(method.code->name, written)) {
                    written.push_back(method.code->name);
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
        Strings functions;
        for (const Site& site : sites_) {
            if (std::ranges::any_of(site.call->targets, [](const syntax::Subprogram* target) {
                    return target->is_static && !target->is_constructor;
                })) {
                functions.push_back(site.call->name);
            }
        }
        if (Candidates plain = members_named(answer_, functions, wanted); plain.by_name) {
            return plain;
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

    /// Where the main program puts the sign for a method, such as `+` for `add`, after an object.
    std::vector<Step> operations_for(const std::string& wanted) const {
        const std::string sign = text::sign_for(wanted);
        std::vector<Step> found;
        for (const SourceFile& file : source_files(answer_)) {
            for (const Node& node : file.outline.tree().root().find({Role::operation})) {
                const syntax::Subprogram* inside = file.outline.enclosing(node);
                const Node left = unbracketed(node.child(0));
                const bool is_object = is_among(left.text(), objects_) ||
                                       std::ranges::count(made_, left, &Step::node) > 0;
                if (!sign.empty() &&
                    (node.sign().text() == sign || (sign == "==" && node.sign().text() == "!=")) &&
                    is_object && string_literals(node).empty() &&
                    (inside == nullptr || (inside->is_static && !inside->is_implicit &&
                                           file.outline.main_reaches(*inside)))) {
                    found.push_back({&file, node});
                }
            }
        }
        return found;
    }

    /// The same, or else a call that is written although its method is not, or a field in its
    /// place.
    Candidates called_as(const std::string& wanted) const {
        Candidates named = method_named(wanted);
        Strings called;
        for (const Site& site : sites_) {
            // To read `health` is not to `heal`.
            const bool is_other =
                site.is_implied
                    ? !syntax::matches(wanted, "[gs]et_.*") &&
                          syntax::member_closeness(site.call->name,
                                                   names_of_member(answer_.context(), wanted)) <
                              syntax::Closeness::spelling
                    : named.by_name;
            called.push_back(site.call->receiver.empty() || is_other ? "" : site.call->name);
        }
        // `size` is like `set_size`, but only reads it.
        const auto sets = [](const std::string& name) { return lower(name).starts_with("set"); };
        std::erase_if(called, [&](const std::string& name) { return sets(name) != sets(wanted); });
        Candidates written = members_named(answer_.context(), called, wanted);
        if (!written.by_name) {
            return named;
        }
        append(written.names, named.by_name ? named.names : Strings());
        return written;
    }

    /// Where the main program gets a method's result, by a call or by its operator.
    std::vector<Step> results_of(const std::string& wanted) const {
        std::vector<Step> found = operations_for(wanted);
        for (const Site& site : calls_of(called_as(wanted).names)) {
            found.push_back({site.file, site.call->node});
        }
        return found;
    }

    Finding printing_objects(const OwnClass& type, long least) const {
        const Flow flow(answer_, [&](const SourceFile& file, const Node& node) {
            return follows_the_steps(file, node);
        });
        long times = 0;
        for (const Step& step : creations_of(type)) {
            times +=
                flow.shows_object(*step.file, step.node) ? times_run(*step.file, step.node) : 0;
        }
        if (times >= least) {
            return Finding::yes();
        }
        return may_create_unnamed()
                   ? Finding::cannot_tell(
                         type.evidence("It is not clear how many objects are printed."))
                   : lacks("print", times == 0 ? fmt::format("prints no `{}`", type.name)
                                               : fmt::format("prints {} of `{}`, and needs {}",
                                                             times, type.name, least));
    }

    Finding printing_results(const std::string& wanted, long least) {
        // The text form may stand in for a method that describes its object.
        if (wanted == "text_form" || wanted == "str" ||
            is_text_form(method_named(wanted), wanted)) {
            return printing_objects(*classes_.front(), 1);
        }
        const std::vector<Step> before = steps_;
        if (Finding called = call_of(wanted, least); !called.is_yes()) {
            return called;
        }
        steps_ = before;
        long times = 0;
        for (const Step& step : results_of(wanted)) {
            times += Flow(answer_).shows_result(*step.file, step.node)
                         ? times_run(*step.file, step.node)
                         : 0;
        }
        return times >= least ? Finding::yes()
                              : lacks("print", fmt::format("does not print what `{}` gives{}",
                                                           wanted, times == 0 ? "" : " each time"));
    }

    /// Whether the scenarios, or the rubric's other names, take the text form for this method.
    bool is_text_form(const Candidates& named, const std::string& wanted) const {
        return named.by_name && wanted != "text_form" &&
               std::ranges::all_of(named.names, [&](const std::string& name) {
                   return syntax::matches(name, classes_.front()->node.table().text_form);
               });
    }

    Finding total_of(const std::string& wanted) const {
        const std::vector<Step> results = results_of(wanted);
        std::optional<Evidence> restarted;
        bool is_summed = false;
        for (const Step& step : results) {
            const Sum sum = Flow(answer_).sum_of(*step.file, step.node);
            if (sum.restart) {
                restarted = step.file->evidence(
                    "This starts the total again each time round the loop.", sum.restart);
            } else if (sum.is_shown) {
                return Finding::yes();
            }
            is_summed = is_summed || sum.is_made;
        }
        if (restarted) {
            return wrong_line(*restarted);
        }
        return lacks(wanted, is_summed ? "does not print the total"
                                       : fmt::format("never adds up what `{}` gives", wanted));
    }

    Finding call_of(const std::string& wanted, long least) {
        if (wanted == "text_form" || is_text_form(method_named(wanted), wanted)) {
            return printing_objects(*classes_.front(), 1);
        }
        const Candidates named = called_as(wanted);
        const std::vector<Site> calls = calls_of(named.names);
        if (const std::vector<Step> signs = operations_for(wanted);
            (calls.empty() || !named.by_name) && !signs.empty()) {
            steps_.push_back(signs.front());
            return Finding::yes();
        }
        if (calls.empty()) {
            return unless_called_otherwise(named, wanted);
        }
        const auto is_called = [&](const std::string& name) { return !calls_of({name}).empty(); };
        if (!named.by_name && !std::ranges::all_of(named.names, is_called)) {
            return Finding::cannot_tell(calls.front().file->evidence(
                fmt::format("It is not clear which of your methods is `{}`.", wanted),
                calls.front().call->node));
        }
        long times = 0;
        for (const Site& site : calls) {
            times += times_run(*site.file, site.call->node);
        }
        if (times < least) {
            return lacks(wanted,
                         fmt::format("calls `{}` {}, and needs {}", calls.front().call->name,
                                     counted(static_cast<double>(times), "time"), least));
        }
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

    /// Whether all calls of a method lie in others that the rubric names, so that none is a
    /// demonstration.
    bool only_serves_the_task(const Method& method) const {
        std::vector<const syntax::Subprogram*> callers;
        for (const SourceFile& file : source_files(answer_)) {
            for (const syntax::Call& call : file.outline.calls()) {
                if (std::ranges::count(call.targets, method.code) > 0) {
                    callers.push_back(call.inside);
                }
            }
        }
        return !callers.empty() && std::ranges::all_of(callers, [&](const syntax::Subprogram*
                                                                        caller) {
            return caller != nullptr &&
                   (caller->is_implicit ||
                    std::ranges::any_of(
                        answer_.context().part<Mentioned>()->methods, [&](const std::string& name) {
                            return members_named(answer_.context(), {caller->name}, name).by_name;
                        }));
        });
    }

    /// A method may be run by another one, be handed on as a value, or go by a name not known.
    Finding unless_called_otherwise(const Candidates& named, const std::string& wanted) const {
        const std::string name = named.by_name ? named.names.front() : wanted;
        for (const Method& method : methods()) {
            const bool may_be_it =
                named.by_name ? is_among(method.code->name, named.names)
                              : !serves_another(answer_, method.code->name, wanted) &&
                                    !members_named(answer_.context(), {method.code->name}, wanted)
                                         .names.empty() &&
                                    method.code->owner == classes_.front()->name;
            if (may_be_it && !method.code->is_implicit &&
                method.file->outline.main_reaches(*method.code) && !only_serves_the_task(method)) {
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
        return steps_.empty() ? made_.empty() || std::ranges::any_of(made_, follows)
                              : std::ranges::all_of(steps_, follows);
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
            follow_objects(file);
            for (const Node& place : file.outline.places(Effect::prints)) {
                const syntax::Subprogram* inside = file.outline.enclosing(place);
                if ((inside != nullptr && !file.outline.main_reaches(*inside)) ||
                    !follows_the_steps(file, place) || !has_a_value(place, {})) {
                    continue;
                }
                const auto is_within = [&](const Step& step) {
                    return step.file == &file && place.contains(step.node);
                };
                if ((!objects_.empty() && has_a_value(place, objects_)) ||
                    std::ranges::any_of(made_, is_within)) {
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

    Finding refusal_of(const Refusal& wanted, bool is_class) const {
        if (is_class || wanted.method.empty()) {
            const std::vector<Step> made =
                is_class ? creations_of(*class_named(answer_, wanted.method).found) : made_;
            std::vector<Site> tries;
            std::ranges::copy_if(sites_, std::back_inserter(tries), [&](const Site& site) {
                const syntax::Call& call = *site.call;
                const bool is_method =
                    std::ranges::any_of(call.targets, [&](const syntax::Subprogram* target) {
                        return is_an_objects_method(answer_, target);
                    });
                const bool may_refuse =
                    site.is_implied
                        ? call.node.is(Role::assignment)
                        : is_method && (wanted.by_exception || names_a_changer(answer_, call.name));
                return std::ranges::count(made, call.node, &Step::node) > 0 ||
                       (!is_class && may_refuse);
            });
            return tries.empty() ? Finding::cannot_tell(classes_.front()->evidence(
                                       "It is not clear where your main program tries this."))
                                 : ask_refused(answer_, tries, wanted, setup_);
        }
        const Candidates named = called_as(wanted.method);
        const std::vector<Site> calls = calls_of(named.names);
        if (calls.empty()) {
            return unless_called_otherwise(named, wanted.method);
        }
        return ask_refused(answer_, calls, wanted, setup_);
    }

    Answer& answer_;
    const Setup& setup_;
    const std::vector<Site>& sites_;
    std::vector<const OwnClass*> classes_;
    Strings objects_;  ///< The variables that hold them, or something taken from them.
    /// The first of each call that was asked for.
    std::vector<Step> steps_;
    std::vector<Step> made_;
};

}  // namespace

Finding ask_demonstrates(Answer& answer, const Demonstration& wanted, const Setup& setup) {
    return DemonstrationJudge(answer, setup).judge(wanted);
}

}  // namespace grader::check
