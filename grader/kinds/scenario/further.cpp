#include "grader/kinds/scenario/further.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "grader/check/class_memory.hpp"
#include "grader/kinds/scenario/judge.hpp"

namespace grader::check::scenario {
namespace {

bool& asks_further(Answer& answer) {
    return answer.shared<bool>("further numbers", [] { return false; });
}

/// Multiplying them all keeps their order and their sums. False if there were none.
bool multiply_arguments(Expression& expression, int factor) {
    using Kind = Expression::Kind;
    languages::Value& value = expression.value;
    if (expression.kind == Kind::value) {
        const bool is_whole = value.kind == languages::Value::Kind::integer && value.text != "0" &&
                              value.text.size() < 8;
        if (is_whole) {
            value.text = std::to_string(std::stoi(value.text) * factor);
        }
        return is_whole;
    }
    bool has_changed = false;
    for (Expression& part : expression.parts) {
        const bool is_argument = expression.kind != Kind::either && expression.name != "[]";
        has_changed = (is_argument && multiply_arguments(part, factor)) || has_changed;
    }
    return has_changed;
}

bool wants_a_number(const Step& step) {
    return step.wants == Step::Wants::value && step.value.kind == Expression::Kind::value &&
           step.value.value.is_number();
}

/// The scenario with its numbers doubled and trebled, wanting those that the reference then gives.
/// One is left out if the reference fails any of its other checks.
std::vector<Steps> further_forms(const Context& context, const Scenario& scenario) {
    sandbox::Sandbox apart(context.view());
    Answer reference = rubric_program(context, apart, context.references.front());
    Search search(reference, context.part<Scenarios>()->plan());
    if (search.bench().obstacle() ||
        !search.best_run(scenario, scenario.forms.front()).finding.is_yes()) {
        return {};
    }
    std::vector<Steps> forms;
    std::deque<Steps> asked;  // The search knows steps by their address.
    for (const int factor : {2, 3}) {
        Steps steps = scenario.forms.front();
        bool has_changed = false;
        for (Step& step : steps) {
            has_changed = multiply_arguments(step.expression, factor) || has_changed;
        }
        if (!has_changed) {
            break;
        }
        for (Step& step : asked.emplace_back(steps)) {
            step.wants = wants_a_number(step) ? Step::Wants::nothing : step.wants;
        }
        const Run run = search.best_run(scenario, asked.back());
        if (run.finding.is_yes()) {
            for (std::size_t index = 0; index < steps.size(); ++index) {
                if (wants_a_number(steps[index])) {
                    steps[index].value.value = run.given.at(index);
                }
            }
            forms.push_back(std::move(steps));
        }
    }
    return forms;
}

}  // namespace

FurtherNumbers::FurtherNumbers(Answer& answer) : is_asked_(asks_further(answer)) {
    is_asked_ = true;
}

std::optional<Finding> FurtherNumbers::fault_in(Answer& answer, const Scenario& scenario) {
    const Context& context = answer.context();
    if (!asks_further(answer) || context.references.empty()) {
        return std::nullopt;
    }
    Search& search = Judge::of(answer).search();
    // It may have passed only with allowances for another fault.
    if (!search.best_run(scenario, scenario.forms.front()).finding.is_yes()) {
        return std::nullopt;
    }
    std::optional<Finding> fault;
    for (const Steps& steps : context.part<ClassMemory>()->once<std::vector<Steps>>(
             fmt::format("{}", fmt::ptr(&scenario)),
             [&] { return further_forms(context, scenario); })) {
        fault = search.best_run(scenario, steps).finding;
        if (!fault->is_no()) {
            return std::nullopt;
        }
    }
    return fault;
}

}  // namespace grader::check::scenario
