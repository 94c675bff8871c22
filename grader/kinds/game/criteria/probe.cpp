#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/check/wording.hpp"
#include "grader/kinds/game/criteria/game_checks.hpp"
#include "grader/kinds/game/criteria/listing.hpp"
#include "grader/kinds/game/criteria/reading.hpp"
#include "grader/kinds/game/criteria/tally.hpp"
#include "grader/kinds/game/criteria/telling.hpp"
#include "grader/kinds/game/criteria/views.hpp"

namespace grader::check::game {
namespace {

using text::Likeness;

class Probe : public Check {
public:
    Probe(const yaml::Value& value, const Scope& scope)
        : setup_(scope.setup), place_(value.document().place(value.position())) {
        const Rules& rules = rules_for(value, scope.context);
        yaml::Fields fields(value);
        when_ = Condition(fields.optional("when"), rules.names);
        const yaml::Value shows = fields.optional("shows");
        const yaml::Value says = fields.optional("says");
        const yaml::Value notices = fields.optional("notices");
        if (shows) {
            fact_ = read_fact_name(shows.text(), shows, scope.context, false);
        } else if (says) {
            fact_ = read_fact_name(says.text(), says, scope.context, true);
        } else if (notices) {
            noticed_ = read_job_name(notices, rules);
        }
        if (std::ranges::count(std::array{bool(shows), bool(says), bool(notices)}, true) != 1) {
            fields.missing({"shows", "says", "notices"},
                           "give one of `shows`, `says` and `notices`");
        }
        if (const yaml::Value never = shows ? value.at("") : fields.optional("not_when")) {
            not_when_.emplace(never, rules.names);
        }
    }

    Finding judge(Answer& answer) const override {
        Study& study = Study::of(answer, setup_);
        if (std::ranges::none_of(study.table().arrivals, std::cref(when_), &Move::to)) {
            throw GraderFault(place_ + ": the reference is never in such a state; change `when`");
        }
        if (fact_ != nullptr && fact_->kind != Fact::Kind::message) {
            return judge_listing(study, *fact_, when_).finding;
        }
        const bool can_look = !study.obstacle() && (study.codec() || has_logic(study.anatomy()));
        Finding finding = can_look ? in_every_state(study) : unseen(study);
        if (finding.is_no() && job(study) != nullptr && !may_do(study, *job(study))) {
            finding.fault = absence_of(*job(study));
        }
        return finding;
    }

private:
    Finding in_every_state(Study& study) const {
        Tally tally;
        for (const Move& arrival : study.table().arrivals) {
            if (when_(arrival.to)) {
                tally.add(in_wanted_state(study, arrival));
            } else if (not_when_ && (*not_when_)(arrival.to)) {
                tally.add(in_other_state(study, arrival.to));
            }
        }
        return tally.finding();
    }

    const Job* job(const Study& study) const {
        return noticed_ != nullptr ? noticed_ : job_showing(study, *fact_);
    }

    std::string wanted() const {
        return fact_ != nullptr ? "say " + in_quotes(fact_->example)
                                : "notice that the game is over.";
    }

    bool is_written(const Study& study) const {
        return fact_ != nullptr ? may_show(study, *fact_) : may_do(study, *noticed_);
    }

    Finding unseen(Study& study) const {
        return by_reading(study, is_written(study),
                          "Your program has no test that makes it " + wanted());
    }

    Likeness seen_in(const Study& study, const Sighting& view) const {
        if (fact_ != nullptr) {
            return states(study, view, *fact_);
        }
        return notices(study, view, *noticed_) ? Likeness::yes : announces(study, view, *noticed_);
    }

    Finding in_wanted_state(Study& study, const Move& arrival) const {
        const Sighting* view = view_of(study, job(study), arrival.to);
        if (view == nullptr) {
            return unseen(study);
        }
        Likeness seen = seen_in(study, *view);
        if (const Sighting* turn = seen == Likeness::yes ? nullptr : turn_in(study, arrival.to)) {
            seen = std::max(seen, seen_in(study, *turn));  // The main program may say more.
        }
        const auto own = seen == Likeness::no && job(study) != nullptr
                             ? own_words(study, *job(study), arrival.to, fact_)
                             : std::nullopt;
        const bool doubtful = seen == Likeness::near || own;
        const bool drowned = seen == Likeness::no && !own && is_drowned(study, *view);
        if (seen == Likeness::yes || (noticed_ != nullptr && doubtful) ||
            (drowned && is_said_when(study, *job(study), *fact_, true))) {
            return Finding::yes();
        }
        Evidence evidence = tell(study, *view, "Your program should then " + wanted());
        evidence.expected = fact_ != nullptr ? fact_->example : "";
        if (doubtful) {
            evidence.seen = own.value_or("");
            evidence.message += " Your teacher will decide whether your own words say the same.";
            return Finding::cannot_tell(std::move(evidence));
        }
        const bool in_doubt =
            drowned || !view->after || (view->step.mishap && view->step.mishap->is_unsure());
        if (in_doubt && is_written(study)) {
            return Finding::cannot_tell(std::move(evidence));
        }
        Finding finding = Finding::no(std::move(evidence));
        finding.slips =
            fact_ != nullptr ? slips_of_message(study) : slips_of_noticing(study, arrival);
        return finding;
    }

    /// Whether another message, whose own test is too eager, is given in this one's place.
    bool is_drowned(Study& study, const Sighting& view) const {
        return fact_ != nullptr && job(study) != nullptr &&
               std::ranges::any_of(job(study)->facts, [&](const Fact* other) {
                   return states(study, view, *other) == Likeness::yes &&
                          !strings_for(study, *fact_).empty() &&
                          is_said_when(study, *job(study), *other, false);
               });
    }

    /// A missing message is always lost, and pays for whatever else its wrong test does.
    std::set<std::string> slips_of_message(Study& study) const {
        std::set<std::string> slips{Finding::unforgivable};
        if (!strings_for(study, *fact_).empty()) {
            slips.insert("test for " + fact_->name);
        }
        if (job(study) != nullptr && is_said_when(study, *job(study), *fact_, false)) {
            slips.insert("false alarm");
        }
        return slips;
    }

    /// If some of these states are noticed, the code was written, and a wrong test may be shared.
    std::set<std::string> slips_of_noticing(Study& study, const Move& arrival) const {
        const bool written = std::ranges::any_of(study.table().arrivals, [&](const Move& other) {
            const Sighting* view = when_(other.to) ? view_of(study, noticed_, other.to) : nullptr;
            return view != nullptr && notices(study, *view, *noticed_);
        });
        const auto meant = std::ranges::find_if(noticed_->facts, [&](const Fact* fact) {
            return study.facts().says(*fact, lines_of(arrival.text)) == Likeness::yes;
        });
        return {written && meant != noticed_->facts.end() ? "test for " + (*meant)->name
                                                          : Finding::unforgivable};
    }

    /// A message that is given in every state has no test behind it, right or wrong.
    bool is_unconditional(Study& study) const {
        return std::ranges::all_of(study.table().arrivals, [&](const Move& arrival) {
            const Sighting* view = view_of(study, job(study), arrival.to);
            return view == nullptr || seen_in(study, *view) == Likeness::yes;
        });
    }

    Finding in_other_state(Study& study, const State& state) const {
        std::vector<const Sighting*> views{view_of(study, job(study), state)};
        std::ranges::copy_if(study.played(), std::back_inserter(views),
                             [&](const Sighting* one) { return one->after == state; });
        for (const Sighting* view : views) {
            // A subprogram that only returns the wrong thing is judged for that elsewhere.
            const bool said =
                view != nullptr && view->step.ending != Ending::runs_on &&
                (fact_ != nullptr ? states(study, *view, *fact_)
                                  : announces(study, *view, *noticed_)) == Likeness::yes;
            if (said) {
                Evidence evidence = tell(study, *view, "Your program should not then " + wanted());
                return view->after
                           ? slip(std::move(evidence),
                                  is_unconditional(study) ? Finding::unforgivable : "false alarm")
                           : Finding::cannot_tell(std::move(evidence));
            }
        }
        return Finding::yes();
    }

    Setup setup_;
    std::string place_;
    Condition when_;
    std::optional<Condition> not_when_;
    const Fact* fact_ = nullptr;
    const Job* noticed_ = nullptr;
};

}  // namespace

CheckPointer read_probe(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<Probe>(fields.required("probe"), scope);
}

}  // namespace grader::check::game
