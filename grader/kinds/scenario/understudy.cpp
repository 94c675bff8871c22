#include "grader/kinds/scenario/understudy.hpp"

#include "grader/kinds/scenario/search.hpp"

namespace grader::check::scenario {

Understudy::Understudy(const Context& context, const Plan& plan)
    : sandbox_(context.view()),
      reference_(rubric_program(context, sandbox_, context.references.front())),
      search_(std::make_unique<Search>(reference_, plan)) {}

Understudy::~Understudy() = default;

const Takes& Understudy::takes(const Scenario& scenario, const Steps& steps) {
    const auto [known, is_new] = takes_.try_emplace(&steps);
    if (is_new && !search_->bench().obstacle()) {
        const Run run = search_->best_run(scenario, steps, {.records = true});
        known->second = run.finding.is_yes() ? run.takes : Takes();
    }
    return known->second;
}

}  // namespace grader::check::scenario
