#include "grader/kinds/conversation/checks.hpp"

#include <algorithm>

#include "grader/check/combine.hpp"
#include "grader/kinds/conversation/asking.hpp"
#include "grader/kinds/conversation/draws.hpp"
#include "grader/kinds/conversation/early_ending.hpp"
#include "grader/kinds/conversation/judge/keys.hpp"
#include "grader/kinds/conversation/play.hpp"
#include "grader/kinds/conversation/unwritten.hpp"
#include "grader/kinds/conversation/validation.hpp"
#include "grader/kinds/dialogue/expected.hpp"

namespace grader::check::conversation {
namespace {

/// A key that judges a conversation. Its check calls `play`, and hands the result to a pure
/// function.
struct Judge {
    std::string key;
    CheckPointer (*read)(const yaml::Value&, const Scope&, const Plan&);
};

const std::vector<Judge>& judges() {
    static const std::vector<Judge> all{
        {"draws", read_draws},     {"draws_once", read_draws_once},
        {"asks", read_asks},       {"asks_again", read_asks_again},
        {"crashes", read_crashes}, {"validates", read_validates},
        {"ignores", read_ignores}, {"stops", read_stops},
    };
    return all;
}

CheckPointer read_writes(yaml::Fields& fields, Plan plan) {
    const ExpectedFiles files(fields.optional("writes"), Comparison::read(fields));
    plan.collect = files.names();
    return check_from([files, plan](Answer& answer) {
        const Played& played = play(answer, plan);
        Finding wrong = files.judge(played.files, plan.setup.files);
        if (wrong.is_yes()) {
            return played.yes();
        }
        wrong.evidence.message.front() = lower(wrong.evidence.message).front();
        const Finding finding = played.no(wrong.evidence, wrong.faults.front());
        return played.stopped() || played.mishap
                   ? finding
                   : finding.in_doubt(
                         "It had not ended and may save later, so your teacher will look.");
    });
}

Strings judging_keys() {
    Strings names = output_keys();
    std::ranges::transform(judges(), std::back_inserter(names), &Judge::key);
    return names;
}

}  // namespace

Strings keys() {
    Strings names = judging_keys();
    names.emplace_back("given");
    return names;
}

CheckPointer read_conversation(yaml::Fields& fields, const Scope& scope) {
    Plan plan{.steps = read_given(fields.optional("given"), scope.context), .setup = scope.setup};
    if (const yaml::Value after = fields.optional("after")) {
        plan.after = read_given(after, scope.context);
    }
    const yaml::Value one_game = fields.optional("one_game");
    plan.is_one_game = one_game.flag();
    if (plan.is_one_game && plan.setup.chance.is_empty()) {
        one_game.fault("`one_game` needs `chance`, as a new game is known by its draw");
    }
    plan.last_try = read_last_try(fields.optional("last_try"), plan, scope.context);
    Checks parts = read_output(fields, scope, plan);
    if (!parts.empty()) {
        parts = {allowing_for_early_ending(all_of(std::move(parts)), plan)};
    }
    for (const Judge& judge : judges()) {
        if (const yaml::Value value = fields.optional(judge.key)) {
            parts.push_back(judge.read(value, scope, plan));
        }
    }
    if (fields.optional("writes")) {
        parts.push_back(read_writes(fields, plan));
    }
    if (parts.empty()) {
        fields.missing(judging_keys(), "nothing is checked in this conversation; add one of: " +
                                           join(judging_keys(), ", "));
    }
    return noticing_unwritten(all_of(std::move(parts)), plan);
}

}  // namespace grader::check::conversation
