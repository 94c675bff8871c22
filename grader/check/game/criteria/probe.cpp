#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/check/game/criteria/game_checks.hpp"
#include "grader/check/game/criteria/listing.hpp"
#include "grader/check/game/criteria/reading.hpp"
#include "grader/check/game/criteria/tally.hpp"
#include "grader/check/game/criteria/telling.hpp"
#include "grader/check/game/criteria/views.hpp"
#include "grader/check/wording.hpp"

namespace grader::check::game {
namespace {

using match::Likeness;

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
            fields.missing({"shows", "says", "notices"}, "give one of `shows`, `says` and `notices`");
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
        if (study.obstacle() || (!study.codec() && !has_logic(study.anatomy()))) {
            return unseen(study);
        }
        Tally tally;
        for (const Move& arrival : study.table().arrivals) {
            if (when_(arrival.to)) {
                tally.add(in_wanted_state(study, arrival.to));
            } else if (not_when_ && (*not_when_)(arrival.to)) {
                tally.add(in_other_state(study, arrival.to));
            }
        }
        return tally.finding();
    }

private:
    const Job* job(const Study& study) const { return noticed_ != nullptr ? noticed_ : job_showing(study, *fact_); }

    std::string wanted() const { return fact_ != nullptr ? "say " + in_quotes(fact_->example) : "notice that the game is over."; }

    bool is_written(const Study& study) const { return fact_ != nullptr ? may_show(study, *fact_) : may_do(study, *noticed_); }

    Finding unseen(Study& study) const {
        return by_reading(study, is_written(study), "Your program has no test that makes it " + wanted());
    }

    Likeness seen_in(const Study& study, const Sighting& view) const {
        if (fact_ != nullptr) {
            return states(study, view, *fact_);
        }
        return notices(study, view, *noticed_) ? Likeness::yes : announces(study, view, *noticed_);
    }

    Finding in_wanted_state(Study& study, const State& state) const {
        const Sighting* view = view_of(study, job(study), state);
        if (view == nullptr) {
            return unseen(study);
        }
        // The main program may say more than the subprogram does.
        const Sighting* turn = turn_in(study, state);
        const Likeness seen = std::max(seen_in(study, *view), turn != nullptr ? seen_in(study, *turn) : Likeness::no);
        if (seen == Likeness::yes) {
            return Finding::yes();
        }
        const auto own = job(study) != nullptr ? own_words(study, *job(study), state) : std::nullopt;
        if (noticed_ != nullptr && (own || seen == Likeness::near)) {
            return Finding::yes();
        }
        Evidence evidence = tell(study, *view, "Your program should then " + wanted());
        evidence.expected = fact_ != nullptr ? fact_->example : "";
        if (seen == Likeness::near || (own && !says_something_else(study, *view))) {
            evidence.seen = own.value_or("");
            evidence.message += " Your teacher will decide whether your own words say the same.";
            return Finding::cannot_tell(std::move(evidence));
        }
        const bool in_doubt = !view->after || (view->step.mishap && view->step.mishap->is_unsure());
        return in_doubt && is_written(study) ? Finding::cannot_tell(std::move(evidence)) : fault_of_its_own(std::move(evidence));
    }

    /// Whether it gives another of the job's messages, and nothing that names what this one does.
    bool says_something_else(Study& study, const Sighting& view) const {
        const Strings words = match::words_of(own_words(study, *job(study), view.after ? *view.after : view.move->to).value_or(""));
        const auto is_named = [&](const std::string& wanted_word) {
            return std::ranges::any_of(words, [&](const std::string& word) {
                return study.facts().vocabulary.like(word, wanted_word) == Likeness::yes;
            });
        };
        return announces(study, view, *job(study)) == Likeness::yes && std::ranges::none_of(fact_->wordings.front(), is_named);
    }

    Finding in_other_state(Study& study, const State& state) const {
        std::vector<const Sighting*> views{view_of(study, job(study), state)};
        std::ranges::copy_if(study.played(), std::back_inserter(views), [&](const Sighting* one) { return one->after == state; });
        for (const Sighting* view : views) {
            // A subprogram that only returns the wrong thing is judged for that elsewhere.
            const bool said = view != nullptr && view->step.ending != Ending::runs_on &&
                              (fact_ != nullptr ? states(study, *view, *fact_) : announces(study, *view, *noticed_)) == Likeness::yes;
            if (said) {
                Evidence evidence = tell(study, *view, "Your program should not then " + wanted());
                return view->after ? slip(std::move(evidence), "false alarm") : Finding::cannot_tell(std::move(evidence));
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
