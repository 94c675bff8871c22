#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/game/criteria/game_checks.hpp"
#include "grader/kinds/game/criteria/job_results.hpp"
#include "grader/kinds/game/criteria/listing.hpp"
#include "grader/kinds/game/criteria/reading.hpp"
#include "grader/kinds/game/criteria/telling.hpp"
#include "grader/kinds/game/criteria/views.hpp"

namespace grader::check::game {
namespace {

enum class Doing { never, before_the_move, after_the_move };

/// Whether the game stops in the job's states, and goes on wherever the reference's does.
bool stops_just_there(Study& study, const Job& job) {
    return study.codec() && std::ranges::all_of(study.table().arrivals, [&](const Move& arrival) {
               const bool wanted = (*job.when)(arrival.to);
               if (arrival.ends && !wanted) {
                   return true;
               }
               const Sighting* turn = turn_in(study, arrival.to);
               return turn != nullptr &&
                      turn->step.ending == (wanted ? Ending::stops : Ending::asks);
           });
}

/// For a job that has no subprogram: whether what the main program does shows it being done.
Doing done_in_main(Study& study, const Job& job) {
    for (const Fact* fact : job.facts) {
        if (fact->kind != Fact::Kind::message) {
            if (const Listing listing = judge_listing(study, *fact, {}); listing.follows_state) {
                return listing.only_before_move ? Doing::before_the_move : Doing::after_the_move;
            }
        }
    }
    if (!job.when || !has_logic(study.anatomy())) {
        return Doing::never;
    }
    std::set<bool> announced;
    for (const Move& arrival : study.table().arrivals) {
        if (const Sighting* turn = turn_in(study, arrival.to)) {
            announced.insert(announces(study, *turn, job) != text::Likeness::no ||
                             ((*job.when)(arrival.to) && own_words(study, job, arrival.to)));
        }
    }
    if (announced.size() == 2 || stops_just_there(study, job)) {
        return Doing::after_the_move;
    }
    const bool in_opening =
        may_do(study, job) && std::ranges::any_of(study.table().arrivals, [&](const Move& arrival) {
            const Sighting* opening =
                (*job.when)(arrival.to) ? study.opening_in(arrival.to) : nullptr;
            return opening != nullptr && announces(study, *opening, job) == text::Likeness::yes;
        });
    return in_opening ? Doing::before_the_move : Doing::never;
}

Finding not_done(Study& study, const Job& job) {
    const bool unseen =
        study.obstacle() || !study.asks() || !study.codec() || study.opening().mishap;
    Finding finding = by_reading(
        study, unseen && may_do(study, job),
        fmt::format("There is no subprogram `{}`, and the main program does not do its job.",
                    job.name));
    finding.fault = absence_of(job);
    return finding;
}

Finding is_written(Study& study, const Job& job, std::optional<long> parameters) {
    const syntax::Subprogram* subprogram = study.anatomy().subprogram_for(job);
    if (subprogram == nullptr) {
        return !study.obstacle() && done_in_main(study, job) != Doing::never ? Finding::yes()
                                                                             : not_done(study, job);
    }
    Evidence evidence{.source = study.anatomy().line(subprogram->name_node.line())};
    if (!parameters || std::ssize(subprogram->parameters) == *parameters) {
        return Finding::yes(std::move(evidence));
    }
    evidence.message = fmt::format(
        "`{}` should take {}, but it takes {}.", subprogram->name,
        *parameters == 0 ? "no parameters" : counted(static_cast<double>(*parameters), "parameter"),
        subprogram->parameters.size());
    return slip(std::move(evidence), "parameters");
}

Finding subprogram_runs(Study& study, const syntax::Subprogram& subprogram) {
    const Anatomy& anatomy = study.anatomy();
    const auto line = anatomy.line(subprogram.name_node.line());
    if (!anatomy.outline->main_reaches(subprogram)) {
        return fault_of_its_own(
            {.message = fmt::format("`{}` is never called.", subprogram.name), .source = line});
    }
    if (study.obstacle() || !study.asks() || !study.reports_calls()) {
        return by_reading(study, true, "");
    }
    if (only_called_after_loop(anatomy, subprogram)) {
        return fault_of_its_own(
            {.message =
                 fmt::format("`{}` is called outside the loop, so it does not run after each move.",
                             subprogram.name),
             .source = line});
    }
    const Sighting* missed = nullptr;
    bool any_forestalled = false;
    for (const Move& arrival : study.table().arrivals) {
        const Sighting* turn = turn_in(study, arrival.to);
        if (turn != nullptr && turn->call_after(subprogram.name) != nullptr) {
            return Finding::yes({.source = line});
        }
        // A test that comes first, and ends the game, keeps this one from being reached.
        const bool forestalled =
            turn != nullptr && std::ranges::any_of(study.rules().jobs, [&](const Job& other) {
                return notices(study, *turn, other);
            });
        missed = missed == nullptr && !forestalled ? turn : missed;
        any_forestalled = any_forestalled || forestalled;
    }
    if (missed == nullptr && any_forestalled) {
        return Finding::yes({.source = line});
    }
    if (missed == nullptr || missed->step.mishap) {
        return by_reading(study, true, "");
    }
    return fault_of_its_own(tell(
        study, *missed,
        fmt::format("`{}` should then run, but it does not run after the move.", subprogram.name)));
}

/// Shown at the top of the loop, the state follows every move but the last.
const Sighting* ending_left_unshown(Study& study, const Job& job) {
    const syntax::Subprogram* subprogram = study.anatomy().subprogram_for(job);
    const auto shows_it = [&](const Step& step) {
        if (subprogram != nullptr && study.reports_calls()) {
            return std::ranges::count(step.events, subprogram->name, &probe::Event::subprogram) > 0;
        }
        Strings lines = lines_of(step.text);
        std::erase_if(lines,
                      [&](const std::string& line) { return text::words_of(line).size() > 8; });
        return std::ranges::any_of(job.facts, [&](const Fact* fact) {
            return study.facts().readings(*fact, lines).has_value();
        });
    };
    if (job.when || study.obstacle() || !shows_it(study.opening())) {
        return nullptr;
    }
    const Sighting* unshown = nullptr;
    for (const Sighting* sighting : study.played()) {
        if (sighting->moved() && sighting->step.ending == Ending::stops) {
            if (shows_it(sighting->step)) {
                return nullptr;
            }
            unshown = unshown == nullptr ? sighting : unshown;
        }
    }
    return unshown;
}

Finding runs_after_move(Study& study, const Job& job) {
    const syntax::Subprogram* subprogram = study.anatomy().subprogram_for(job);
    Finding finding;
    if (subprogram != nullptr) {
        finding = subprogram_runs(study, *subprogram);
    } else if (const Doing doing = study.obstacle() ? Doing::never : done_in_main(study, job);
               doing == Doing::never) {
        finding = not_done(study, job);
    } else if (doing == Doing::before_the_move) {
        finding = fault_of_its_own({"This is done before the move. It should come after it.",
                                    study.opening().conversation});
    }
    if (const Sighting* unshown = finding.is_yes() ? ending_left_unshown(study, job) : nullptr) {
        return Finding::cannot_tell(
            tell(study, *unshown,
                 "Your program shows the state before each choice, so the outcome of this "
                 "last one is never shown. Your teacher will decide whether that counts."));
    }
    return finding;
}

class JobCheck : public Check {
public:
    JobCheck(const yaml::Value& value, const Scope& scope) : setup_(scope.setup) {
        const Rules& rules = rules_for(value, scope.context);
        yaml::Fields fields(value);
        const Strings questions{"written", "runs", "returns"};
        for (const std::string& key : questions) {
            if (const yaml::Value name = fields.optional(key)) {
                if (!question_.empty()) {
                    name.fault("ask one thing of a job at a time; list them under `all`");
                }
                question_ = key;
                job_ = read_job_name(name, rules);
            }
        }
        if (question_.empty()) {
            fields.missing(questions, "give one of `written`, `runs` and `returns`");
        }
        if (question_ == "returns" && job_ != nullptr && !job_->when) {
            value.fault(
                "this job has no `when`, so there is nothing that it should return; add one");
        }
        if (const yaml::Value count = fields.optional("parameters")) {
            parameters_ = count.whole_number();
        }
    }

    Finding judge(Answer& answer) const override {
        Study& study = Study::of(answer, setup_);
        if (question_ == "written") {
            return is_written(study, *job_, parameters_);
        }
        if (question_ == "runs") {
            return runs_after_move(study, *job_);
        }
        if (study.anatomy().subprogram_for(*job_) != nullptr) {
            return study.obstacle() ? by_reading(study, true, "")
                                    : returns_its_result(study, *job_);
        }
        return !study.obstacle() && done_in_main(study, *job_) != Doing::never
                   ? signals_its_result(study, *job_)
                   : not_done(study, *job_);
    }

private:
    Setup setup_;
    std::string question_;
    const Job* job_ = nullptr;
    std::optional<long> parameters_;
};

}  // namespace

CheckPointer read_job_check(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<JobCheck>(fields.required("job"), scope);
}

}  // namespace grader::check::game
