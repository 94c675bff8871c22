#include "grader/kinds/scenario/scenario.hpp"

#include <algorithm>

#include "grader/check/code/classes.hpp"
#include "grader/check/combine.hpp"
#include "grader/kinds/scenario/further.hpp"
#include "grader/kinds/scenario/judge.hpp"
#include "grader/syntax/members.hpp"

namespace grader::check {
namespace {

std::optional<std::string> name_by_behaviour(Answer& answer, const std::string& type,
                                             const std::string& member) {
    const scenario::Plan& plan = answer.context().part<scenario::Scenarios>()->plan();
    const auto has_it = [&](const auto& owner) { return owner.second.contains(member); };
    if (member.empty() ? !plan.classes.contains(type)
                       : std::ranges::none_of(plan.members, has_it)) {
        return std::nullopt;
    }
    scenario::Search& search = scenario::Judge::of(answer).search();
    if (search.bench().obstacle()) {
        return std::nullopt;
    }
    search.survey();
    for (const auto& [question, option] : search.settled()) {
        if (member.empty()
                ? question.kind == scenario::Question::Kind::type && question.type == type
                : question.name == member && !option.name.empty()) {
            return std::string(syntax::as_written(option.name));
        }
    }
    const languages::Member* same = member.empty() ? nullptr : search.lister().named("", member);
    return same != nullptr && same->kind == languages::Member::Kind::method
               ? std::optional(same->name)
               : std::nullopt;
}

Strings members_in_scenarios(const Context& context) {
    Strings all;
    for (const auto& [owner, names] : context.part<scenario::Scenarios>()->plan().members) {
        all.insert(all.end(), names.begin(), names.end());
    }
    return all;
}

std::optional<bool> refuses_in_scenarios(Answer& answer, const std::string& name) {
    std::optional<bool> refuses;
    for (const scenario::Scenario* one :
         answer.context().part<scenario::Scenarios>()->plan().scenarios) {
        if (std::ranges::any_of(one->forms.front(), [&](const scenario::Step& step) {
                const std::string used =
                    step.place ? "set_" + step.place->name : step.expression.name;
                return step.may_raise() && (name.empty() || used == name);
            })) {
            refuses =
                refuses.value_or(true) && scenario::Judge::of(answer).finding_on(*one).is_yes();
        }
    }
    return refuses;
}

}  // namespace

CheckPointer read_scenario(yaml::Fields& fields, const Scope& scope) {
    auto steps = std::make_shared<const scenario::Scenario>(scenario::read_steps(fields, scope));
    scope.context.part<scenario::Scenarios>()->add(steps);
    return check_from([steps](Answer& answer) {
        const Finding finding = scenario::Judge::of(answer).finding_on(*steps);
        return finding.is_yes()
                   ? scenario::FurtherNumbers::fault_in(answer, *steps).value_or(finding)
                   : finding;
    });
}

void prepare_for_scenarios(Context& context) {
    context.keep(std::make_shared<const scenario::Scenarios>());
    context.keep(std::make_shared<const SeenInScenarios>(
        SeenInScenarios{name_by_behaviour, members_in_scenarios, refuses_in_scenarios}));
}

}  // namespace grader::check
