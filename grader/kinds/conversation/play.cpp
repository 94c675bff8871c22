#include "grader/kinds/conversation/play.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/kinds/conversation/driver.hpp"
#include "grader/kinds/conversation/unwritten.hpp"

namespace grader::check::conversation {
namespace {

/// Starts the program a second time, with the files that `plan.after` left.
Played drive_again(Answer& answer, sandbox::Run run, const Plan& plan) {
    const Plan earlier{.steps = plan.after, .setup = plan.setup, .collect = {"*"}};
    const Played& first = play(answer, earlier);
    for (const File& left : first.files) {
        const auto old = std::ranges::find(run.files, left.path, &File::path);
        (old == run.files.end() ? run.files.emplace_back(left) : *old).content = left.content;
    }
    Played played = drive(answer, run, plan);
    append(played.gaps, first.gaps);
    if (!first.stopped() && !first.mishap) {
        played.gaps.emplace_back(
            "But its first run had not ended and may save later, so your teacher will look.");
    }
    return played;
}

}  // namespace

const Played& play(Answer& answer, const Plan& plan) {
    return answer.shared<Played>(plan.key(), [&] {
        if (auto obstacle = answer.obstacle()) {
            return Played{.ending = Played::Ending::mishap, .mishap = std::move(obstacle)};
        }
        sandbox::Run run = answer.run_of(answer.build().program, plan.setup);
        run.collect = plan.collect;
        Played played =
            plan.after.empty() ? drive(answer, run, plan) : drive_again(answer, run, plan);
        note_printed(answer, played);
        return played;
    });
}

}  // namespace grader::check::conversation
