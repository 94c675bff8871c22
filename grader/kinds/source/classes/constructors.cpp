#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/source/classes/classes.hpp"

namespace grader::check {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

/// What becomes of a parameter.
struct Fate {
    bool stored = false;
    bool passed_up = false;
    bool untraced = false;  ///< It goes to code that is not the class's own.

    void add(const Fate& other) {
        stored = stored || other.stored;
        passed_up = passed_up || other.passed_up;
        untraced = untraced || other.untraced;
    }
};

/// A parameter, and the locals that are worked out from it.
Strings carriers_of(const Method& method, const std::string& parameter) {
    Strings names{parameter};
    for (const syntax::Variable& local : method.file->outline.variables()) {
        if (local.inside == method.code && local.scope == syntax::Variable::Scope::local &&
            uses_any(local.value, names)) {
            names.push_back(local.name);
        }
    }
    return names;
}

Fate fate_of(const OwnClass& owner, const Method& method, const std::string& parameter, int depth);

/// Follows the arguments that carry it into the class's other methods of this name.
Fate fate_in(const OwnClass& owner, const std::string& name, const std::vector<Node>& arguments,
             const Strings& carriers, int depth) {
    Fate fate;
    bool is_own = false;
    for (const OwnClass* above : owner.lineage) {
        for (const Method& callee : above->methods) {
            const auto& parameters = callee.code->parameters;
            for (std::size_t at = 0; callee.code->name == name && at < arguments.size(); ++at) {
                is_own = true;
                if (at < parameters.size() && uses_any(arguments[at], carriers)) {
                    fate.add(fate_of(*above, callee, parameters[at].name, depth + 1));
                }
            }
        }
    }
    fate.untraced =
        fate.untraced || (!is_own && std::ranges::any_of(arguments, [&](const Node& one) {
            return uses_any(one, carriers);
        }));
    return fate;
}

Fate fate_of(const OwnClass& owner, const Method& method, const std::string& parameter, int depth) {
    constexpr int deepest = 3;
    if (depth > deepest) {
        return {.untraced = true};
    }
    const Strings carriers = carriers_of(method, parameter);
    const auto carries = [&](const Node& node) { return uses_any(node, carriers); };
    Fate fate;
    std::vector<Node> handed_on;
    for (const syntax::Handover& handover : handovers_in(*method.code, owner)) {
        handed_on.push_back(handover.node);
        if (!handover.to_parent) {
            fate.add(fate_in(owner, method.code->name, handover.arguments, carriers, depth));
        } else if (handover.name.empty() && std::ranges::any_of(handover.arguments, carries)) {
            fate.passed_up = true;
        }
    }
    const auto is_other = [&](const Node& node) {
        return std::ranges::count(handed_on, node) == 0;
    };
    for (const Node& node : method.code->node.find({Role::initializer})) {
        fate.stored =
            fate.stored || (is_other(node) && std::ranges::any_of(arguments_of(node), carries));
    }
    for (const Node& change : changes_in(method)) {
        fate.stored =
            fate.stored || carries(change.is(Role::assignment) ? change.part(Part::value)
                                                               : change.part(Part::arguments));
    }
    for (const syntax::Call& call : method.file->outline.calls()) {
        if (call.inside == method.code && is_other(call.node) && !is_print_call(call.node) &&
            call.node.parent().is(Role::expression_statement)) {
            fate.add(fate_in(owner, call.name, call.arguments, carriers, depth));
        }
    }
    return fate;
}

class ConstructorJudge {
public:
    ConstructorJudge(const Context& context, const OwnClass& owner, const Method& constructor)
        : context_(context), owner_(owner), constructor_(constructor) {
        for (const syntax::Parameter& parameter : constructor.code->parameters) {
            free_.push_back(parameter.name);
        }
    }

    /// Parameters are paired by name, and the rest by number.
    Finding judge(const Strings& kept, const Strings& passed_up) {
        Strings wanted = passed_up;
        std::ranges::copy_if(kept, std::back_inserter(wanted),
                             [&](const std::string& name) { return !is_among(name, passed_up); });
        Finding result;
        for (const bool by_name : {true, false}) {
            for (const std::string& name : Strings(wanted)) {
                const Candidates named = members_named(context_, free_, name);
                if (named.by_name || !by_name) {
                    result.add(judge_one(name, by_name ? named.names : Strings(free_), by_name,
                                         is_among(name, passed_up)));
                    std::erase(wanted, name);
                }
            }
        }
        return result;
    }

private:
    Finding judge_one(const std::string& wanted, const Strings& choices, bool by_name,
                      bool must_pass_up) {
        const auto fault = [&](const std::string& what) {
            return constructor_.file->evidence(
                fmt::format("The constructor of `{}` {}.", owner_.name, what),
                constructor_.code->name_node);
        };
        bool untraced = false;
        for (const std::string& choice : choices) {
            const Fate fate = fate_of(owner_, constructor_, choice, 0);
            untraced = untraced || fate.untraced;
            if (fate.passed_up || (fate.stored && !must_pass_up)) {
                const auto& all = constructor_.code->parameters;
                const auto own = std::ranges::find(all, choice, &syntax::Parameter::name);
                // `*args` stands for any number of them.
                if (!own->takes_any && !own->node.is(Role::optional_parameter)) {
                    std::erase(free_, choice);
                }
                return Finding::yes();
            }
        }
        if (choices.empty()) {
            return absent(fault(fmt::format("has no parameter for `{}`", wanted)));
        }
        const std::string& name = choices.size() == 1 && by_name ? choices.front() : wanted;
        if (must_pass_up) {
            return Finding::no(
                Proof::quoted_line(),
                fault(fmt::format("does not pass `{}` to its parent's constructor", name)),
                Fault::wrong("parent's constructor"));
        }
        return untraced ? Finding::cannot_tell(fault(fmt::format("may not store `{}`", name)))
                        : absent(fault(fmt::format("does not store `{}` in the object", name)));
    }

    const Context& context_;
    const OwnClass& owner_;
    const Method& constructor_;
    Strings free_;
};

Finding ask_unwritten_constructor(const OwnClass& owner, const Strings& kept,
                                  const Strings& passed_up) {
    const auto fields =
        std::ranges::count(owner.members, syntax::Member::Kind::field, &syntax::Member::kind);
    if (owner.is_record && passed_up.empty() && fields >= std::ssize(kept)) {
        return Finding::yes();
    }
    return owner.is_record
               ? Finding::cannot_tell(owner.evidence(fmt::format(
                     "The language itself writes the constructor of `{}`.", owner.name)))
               : absent(owner.evidence(fmt::format("`{}` has no constructor.", owner.name)),
                        owner.name + " constructor");
}

}  // namespace

Finding ask_constructor(Answer& answer, const OwnClass& owner, const Strings& kept,
                        const Strings& passed_up) {
    std::vector<Method> constructors;
    std::ranges::copy_if(owner.methods, std::back_inserter(constructors),
                         [](const Method& method) { return method.code->is_constructor; });
    if (constructors.empty()) {
        return ask_unwritten_constructor(owner, kept, passed_up);
    }
    std::ranges::stable_sort(constructors, std::greater(),
                             [](const Method& one) { return one.code->parameters.size(); });
    std::optional<Finding> best;
    for (const Method& constructor : constructors) {
        Finding finding =
            ConstructorJudge(answer.context(), owner, constructor).judge(kept, passed_up);
        if (!best || finding.is_yes() || (finding.is_unsure() && best->is_no())) {
            best = std::move(finding);
        }
    }
    return best.value_or(Finding());
}

}  // namespace grader::check
