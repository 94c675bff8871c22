#include "grader/kinds/game/observe/pace.hpp"

#include <algorithm>

#include "grader/base/cache.hpp"

namespace grader::check::game {
namespace {

// Once a program is known to run on, a turn that takes so much is taken to do so too. Dozens of
// runs follow, and each need not prove it at full length.
constexpr std::int64_t proof_by_output = 16'000;
constexpr double proof_by_seconds = 0.25;
constexpr double proof_by_idleness = 1;

}  // namespace

sandbox::Limits Pace::limits_within(sandbox::Limits given) const {
    if (runs_on_ && shortcuts_allowed()) {
        given.output_in_turn = std::max(proof_by_output, 2 * most_output_);
        given.cpu_seconds_in_turn = most_seconds_ < proof_by_seconds / 4 ? proof_by_seconds : 0;
        given.idle_seconds = std::min(given.idle_seconds, proof_by_idleness);
    }
    return given;
}

void Pace::note(const sandbox::Turn& turn) {
    most_output_ = std::max<std::int64_t>(most_output_, std::ssize(turn.output));
    most_seconds_ = std::max(most_seconds_, turn.cpu_seconds);
}

Finding Pace::judge_overrun(const sandbox::Turn& turn, Finding mishap, const sandbox::Limits& given,
                            const std::function<bool()>& keeps_up_unprobed) {
    const bool timed_out = turn.state == sandbox::State::out_of_time;
    if (timed_out && !slowed_by_probe_) {
        slowed_by_probe_ = keeps_up_unprobed();
    }
    // Our games are longer than a person's, so earlier turns may have used the time.
    const bool only_slow = turn.cpu_seconds < std::min(proof_by_seconds, given.cpu_seconds / 2) ||
                           turn.cpu_seconds < 2 * most_seconds_;
    if (timed_out && (only_slow || slowed_by_probe_ == true)) {
        return Finding::cannot_tell({"It is too slow to be played to the end here."});
    }
    if (timed_out || turn.state == sandbox::State::too_much_output) {
        mishap.evidence.message = "It goes round a loop for ever, without asking again.";
    }
    runs_on_ = true;
    return mishap;
}

}  // namespace grader::check::game
