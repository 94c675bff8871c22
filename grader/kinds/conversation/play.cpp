#include "grader/kinds/conversation/play.hpp"

#include "grader/kinds/conversation/driver.hpp"

namespace grader::check::conversation {

const Played& play(Answer& answer, const Plan& plan) {
    return answer.shared<Played>(plan.key(), [&] {
        if (auto obstacle = answer.obstacle()) {
            return Played{.ending = Played::Ending::mishap, .mishap = std::move(obstacle)};
        }
        sandbox::Run run = answer.run_of(answer.build().program, plan.setup);
        run.collect = plan.collect;
        return drive(answer, run, plan);
    });
}

}  // namespace grader::check::conversation
