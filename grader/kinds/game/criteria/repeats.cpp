#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/game/criteria/game_checks.hpp"
#include "grader/kinds/game/criteria/reading.hpp"
#include "grader/kinds/game/criteria/tally.hpp"
#include "grader/kinds/game/criteria/telling.hpp"
#include "grader/kinds/game/criteria/views.hpp"

namespace grader::check::game {
namespace {

class Repeats : public Check {
public:
    Repeats(const yaml::Value& value, const Scope& scope) : setup_(scope.setup) {
        const Rules& rules = rules_for(value, scope.context);
        yaml::Fields fields(value);
        for (const yaml::Value& item : fields.optional("until").items()) {
            const Job* job = read_job_name(item, rules);
            if (job != nullptr && !job->when) {
                item.fault("this job has no `when`, so it cannot end the game; add one");
            }
            until_.push_back(job);
        }
    }

    Finding judge(Answer& answer) const override {
        Study& study = Study::of(answer, setup_);
        if (study.obstacle() || !study.asks() || !has_logic(study.anatomy())) {
            const bool written =
                std::ranges::all_of(until_, [&](const Job* job) { return may_do(study, *job); });
            return by_reading(study,
                              written && may_repeat(study.anatomy()) && has_logic(study.anatomy()),
                              "Your program has no loop that goes on until the game is over.");
        }
        Tally tally;
        tally.add(goes_on(study));
        std::vector<Finding> endings;
        for (const Job* job : tally.is_settled() ? std::vector<const Job*>{} : until_) {
            endings.push_back(stops_for(study, *job));
        }
        for (Finding& ending : endings) {
            // The loop stops on all that the program detects; whether that is enough is a
            // judgement.
            if (!ending.fault.empty() && std::ranges::any_of(endings, &Finding::is_yes)) {
                ending = Finding::cannot_tell(ending.evidence);
                ending.evidence.message +=
                    " It has no test for that, but its loop does stop on the other ending. Your "
                    "teacher will decide.";
            }
            tally.add(ending);
        }
        if (const auto cut_short = tally.is_settled() ? std::nullopt : study.long_game()) {
            tally.add(fault_of_its_own(tell(study, *cut_short,
                                            "The game is not over, but your program ends. "
                                            "It should go on for as many moves as it takes.")));
        }
        return tally.finding();
    }

private:
    /// A game that stops on a false alarm has a wrong test, not a wrong loop.
    bool believes_it_is_over(const Study& study, const Sighting& turn) const {
        return std::ranges::any_of(until_,
                                   [&](const Job* job) { return notices(study, turn, *job); });
    }

    Finding goes_on(Study& study) const {
        bool asked_again = false;
        const Sighting* crashed = nullptr;
        for (const Move& arrival : study.table().arrivals) {
            const Sighting* turn = arrival.ends ? nullptr : turn_in(study, arrival.to);
            if (turn == nullptr ||
                (turn->step.ending == Ending::stops && believes_it_is_over(study, *turn))) {
                continue;
            }
            if (turn->step.ending == Ending::asks) {
                asked_again = true;
            } else if (turn->step.ending == Ending::crashes ||
                       turn->step.mishap.value_or(Finding{}).is_unsure()) {
                crashed = turn;
            } else if (turn->after || !asked_again) {
                return fault_of_its_own(
                    tell(study, *turn,
                         "The game is not over, so your program should ask for the next move."));
            }
        }
        if (asked_again || (crashed == nullptr && may_repeat(study.anatomy()))) {
            return Finding::yes();
        }
        return by_reading(study, may_repeat(study.anatomy()),
                          "Your program has no loop, so it ends after one move.");
    }

    static Finding stops_for(Study& study, const Job& job) {
        const syntax::Subprogram* subprogram = study.anatomy().subprogram_for(job);
        const bool heeded = subprogram != nullptr && result_is_used(study.anatomy(), *subprogram);
        const Sighting* ignored = nullptr;
        const Sighting* missed = nullptr;
        bool stopped = false;
        bool gave_a_result = false;
        for (const Move& arrival : study.table().arrivals) {
            const Sighting* turn = (*job.when)(arrival.to) ? turn_in(study, arrival.to) : nullptr;
            if (turn == nullptr) {
                continue;
            }
            const auto result = result_of(study, *turn, job);
            gave_a_result = gave_a_result || (result && result != "n" && !result->starts_with('s'));
            if (turn->step.ending == Ending::stops || turn->step.ending == Ending::crashes) {
                stopped = true;
            } else if (notices(study, *turn, job) &&
                       (is_true(result) || !heeded || !(stopped || gave_a_result))) {
                ignored = ignored == nullptr ? turn : ignored;
            } else {
                missed = missed == nullptr ? turn : missed;
            }
        }
        // A loop that heeds a subprogram is right even if the subprogram is wrong.
        if (ignored == nullptr && (stopped || (heeded && gave_a_result))) {
            return Finding::yes();
        }
        const Sighting* shown = ignored != nullptr ? ignored : missed;
        if (shown == nullptr || (ignored == nullptr && !shown->after && may_do(study, job))) {
            return by_reading(
                study, may_do(study, job),
                fmt::format("Nothing does the job of `{}`, so the game cannot end there.",
                            job.name));
        }
        Finding finding = fault_of_its_own(
            tell(study, *shown, "The game is then over, so your program should stop."));
        if (ignored == nullptr && !may_do(study, job)) {
            finding.fault = absence_of(job);
        }
        return finding;
    }

    Setup setup_;
    std::vector<const Job*> until_;
};

}  // namespace

CheckPointer read_repeats(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<Repeats>(fields.required("repeats"), scope);
}

}  // namespace grader::check::game
