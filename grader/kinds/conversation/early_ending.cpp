#include "grader/kinds/conversation/early_ending.hpp"

#include <algorithm>

#include "grader/check/combine.hpp"
#include "grader/check/needs.hpp"
#include "grader/kinds/conversation/judge/reading.hpp"
#include "grader/kinds/conversation/play.hpp"
#include "grader/kinds/conversation/unsaid.hpp"

namespace grader::check::conversation {
namespace {

using Records = std::vector<std::vector<Utterance>>;

Records& early_endings(const Answer& answer) {
    return answer.shared<Records>("early endings", [] { return Records{}; });
}

bool has_paid_for_no_loop(const Answer& answer) {
    return std::ranges::any_of(answer.ledger.findings, [&](const Finding& earlier) {
        return earlier.is_no() &&
               std::ranges::count(early_endings(answer), earlier.evidence.conversation) > 0;
    });
}

/// It wants more of one input than the plan has, and so never comes to the others.
bool is_stuck(const Played& played, const Inputs& inputs) {
    const auto input = std::ranges::find(inputs, played.asking_for, &Input::name);
    return input != inputs.end() && !input->is_menu;
}

}  // namespace

bool ends_after_one_turn(const Played& played) {
    return played.stopped() && !played.untyped.empty() &&
           std::ranges::count(played.exchanges, played.untyped.front().first, &Exchange::input) ==
               1;
}

void note_early_ending(const Answer& answer, const Played& played) {
    if (ends_after_one_turn(played) &&
        std::ranges::count(early_endings(answer), played.record) == 0) {
        early_endings(answer).push_back(played.record);
    }
}

CheckPointer allowing_for_early_ending(CheckPointer output, const Plan& plan) {
    return check_from([output = std::move(output), plan](Answer& answer) {
        Finding finding = output->judge(answer);
        if (!finding.is_no() || answer.variant().is_try()) {
            return finding;
        }
        const Played& played = play(answer, plan);
        if (played.mishap || played.record != finding.evidence.conversation ||
            !focus_of(played, plan).is_cut_short || plan.is_one_game) {
            return finding;
        }
        if (is_stuck(played, inputs_of(answer.context()))) {
            return finding.in_doubt("But it was still asking, so your teacher will look.");
        }
        if (ends_after_one_turn(played) && has_paid_for_no_loop(answer)) {
            if (Finding again = judge_with_restarts(*output, answer); again.is_yes()) {
                return again;
            }
            // A new run has forgotten what the earlier steps entered.
            return plan.steps.size() > 1 && has_more_to_say(answer)
                       ? held_back(finding, "the missing loop")
                       : finding;
        }
        return finding;
    });
}

}  // namespace grader::check::conversation
