#include "grader/kinds/scenario/understudy.hpp"

#include <fmt/format.h>

#include "grader/check/class_memory.hpp"
#include "grader/kinds/scenario/search.hpp"

namespace grader::check::scenario {

const Takes& reference_takes(const Context& context, const Scenario& scenario, const Steps& steps) {
    return context.part<ClassMemory>()->once<Takes>(fmt::format("{}", fmt::ptr(&steps)), [&] {
        sandbox::Sandbox apart(context.view());
        Answer reference = rubric_program(context, apart, context.references.front());
        Search search(reference, context.part<Scenarios>()->plan());
        if (search.bench().obstacle()) {
            return Takes();
        }
        const Run run = search.best_run(scenario, steps, {.records = true});
        return run.finding.is_yes() ? run.takes : Takes();
    });
}

}  // namespace grader::check::scenario
