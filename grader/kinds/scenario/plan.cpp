#include "grader/kinds/scenario/plan.hpp"

#include <algorithm>

namespace grader::check::scenario {
namespace {

/// Adds a scenario's names to the plan, and gives the members that it uses.
std::set<std::string> note_names(Plan& plan, const Steps& steps) {
    using Kind = Expression::Kind;
    std::set<std::string> used;
    for (const Step& step : steps) {
        std::vector<const Expression*> parts = parts_in_order(step.expression);
        for (const Expression* part : parts) {
            if (part->kind == Kind::call && part->parts.size() == 1 &&
                (part != &step.expression || step.place || (step.checks() && !step.may_raise()))) {
                plan.getters.insert(part->member());
            }
        }
        if (!step.effects.raises && !(step.effects.holds.empty() && step.effects.shows.empty())) {
            plan.describers.insert(step.expression.member());
        }
        if (step.place) {
            parts.push_back(&*step.place);
        }
        if (step.place && step.place->kind == Kind::read && step.checks()) {
            used.insert(step.members().back());
            plan.arguments.emplace(step.members().back(), 1);
        }
        for (const Expression* part : parts) {
            const bool has_object = part->kind == Kind::call || part->kind == Kind::sign;
            if (part->kind == Kind::making || part->kind == Kind::type) {
                plan.classes.insert(part->name);
            } else if (part->kind == Kind::read || part->kind == Kind::call) {
                plan.members[part->parts.front().type].insert(part->name);
            } else if (part->kind == Kind::function) {
                plan.members[""].insert(part->name);
                plan.has_functions = true;
            }
            if (const std::string member = part->member(); !member.empty()) {
                used.insert(member);
                plan.arguments.emplace(member, part->parts.size() - (has_object ? 1 : 0));
            }
        }
    }
    return used;
}

/// What a step wants of the field that it reads, if that is one plain value or a variable.
std::optional<Expression> wanted_of_field(const Step& step) {
    using languages::Value;
    if (step.wants == Step::Wants::truthy || step.wants == Step::Wants::falsy) {
        return Expression{
            .value = {Value::Kind::boolean, step.wants == Step::Wants::truthy ? "1" : "0"}};
    }
    Expression wanted =
        step.value.kind == Expression::Kind::each ? step.value.parts.front() : step.value;
    const bool is_length = step.expression.kind == Expression::Kind::sign;
    if (is_length ? wanted.value.text == "0"
                  : wanted.kind == Expression::Kind::list && wanted.parts.empty()) {
        return Expression{.value = {Value::Kind::list}};
    }
    const bool is_plain =
        wanted.kind == Expression::Kind::value || wanted.kind == Expression::Kind::variable;
    return step.wants == Step::Wants::value && is_plain && !is_length ? std::optional(wanted)
                                                                      : std::nullopt;
}

void note_stored(Plan& plan, const Scenario& scenario) {
    const Steps& steps = scenario.forms.front();
    std::map<std::string, const Expression*> made;
    for (const Step& step : steps) {
        if (step.place && step.expression.kind == Expression::Kind::making) {
            made[step.place->name] = &step.expression;
            continue;
        }
        const bool is_length =
            step.expression.kind == Expression::Kind::sign && step.expression.name == "len";
        const Expression& read = is_length ? step.expression.parts.front() : step.expression;
        if (read.kind != Expression::Kind::read || step.place) {
            return;
        }
        const auto making = made.find(read.parts.front().name);
        const std::optional<Expression> plain = wanted_of_field(step);
        if (making == made.end() || !plain) {
            continue;
        }
        const Expression& wanted = *plain;
        const std::vector<Expression>& given = making->second->parts;
        const auto argument = std::ranges::find_if(given, [&](const Expression& one) {
            const Expression& first =
                one.kind == Expression::Kind::either ? one.parts.front() : one;
            return first.kind == wanted.kind && first.name == wanted.name &&
                   first.value == wanted.value;
        });
        std::vector<Stored>& stored = plan.stored[making->second->name];
        if (std::ranges::count(stored, read.name, &Stored::field) == 0) {
            stored.push_back({read.name, std::nullopt, wanted.value, &scenario});
            if (argument != given.end()) {
                stored.back().argument = static_cast<std::size_t>(argument - given.begin());
            }
        }
    }
}

void note_actions(Plan& plan) {
    std::set<std::string> asked;
    for (const Scenario* scenario : plan.scenarios) {
        for (const Step& step : scenario->forms.front()) {
            const bool is_bare = !step.place && (!step.checks() || step.may_raise());
            for (const Expression* part : parts_in_order(step.expression)) {
                (is_bare && part == &step.expression && !step.effects.raises ? plan.actions : asked)
                    .insert(part->member());
            }
        }
    }
    std::erase_if(plan.actions, [&](const std::string& member) { return asked.contains(member); });
}

/// What the rubric says that a scenario is about, or else what it wants a refusal of.
std::set<std::string> stated_subjects(const Scenario& scenario) {
    std::set<std::string> stated(scenario.about.begin(), scenario.about.end());
    for (const Step& step : scenario.about.empty() ? scenario.forms.front() : Steps()) {
        if (const Strings used = step.members(); step.may_raise() && !used.empty()) {
            stated.insert(used.back());
        }
    }
    return stated;
}

/// Otherwise it is about those of its members that the rubric comes to last, unless one of them
/// has a scenario to itself.
void note_subjects(Plan& plan, const std::vector<std::set<std::string>>& uses) {
    std::map<std::string, std::size_t> first_use;
    std::set<std::string> alone;
    for (std::size_t index = 0; index < uses.size(); ++index) {
        const Scenario* scenario = plan.scenarios[index];
        std::size_t latest = 0;
        for (const std::string& member : uses[index]) {
            latest = std::max(latest, first_use.emplace(member, index).first->second);
        }
        std::set<std::string>& subjects = plan.subjects[scenario] = stated_subjects(*scenario);
        if (subjects.empty()) {
            std::ranges::copy_if(
                uses[index], std::inserter(subjects, subjects.end()),
                [&](const std::string& member) { return first_use[member] == latest; });
        } else {
            plan.plainly_about.insert(scenario);
        }
        if (subjects.size() == 1) {
            alone.insert(*subjects.begin());
        }
    }
    for (const Scenario* scenario : plan.scenarios) {
        std::set<std::string>& subjects = plan.subjects[scenario];
        const auto is_alone = [&](const std::string& member) { return alone.contains(member); };
        if (!plan.plainly_about.contains(scenario) && !std::ranges::all_of(subjects, is_alone)) {
            std::erase_if(subjects, is_alone);
        }
        for (const std::string& member : subjects) {
            if (plan.homes.emplace(member, scenario).second) {
                plan.plainly_about.insert(scenario);
            }
        }
    }
}

}  // namespace

const Plan& Scenarios::plan() const {
    std::call_once(planned_, [this] {
        std::vector<std::set<std::string>> uses;
        for (const auto& scenario : all_) {
            plan_.scenarios.push_back(scenario.get());
            uses.push_back(note_names(plan_, scenario->forms.front()));
            note_stored(plan_, *scenario);
        }
        note_subjects(plan_, uses);
        note_actions(plan_);
    });
    return plan_;
}

}  // namespace grader::check::scenario
