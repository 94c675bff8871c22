#include <fmt/ranges.h>

#include <algorithm>

#include "grader/check/wording.hpp"
#include "grader/kinds/game/judge/findings.hpp"
#include "grader/kinds/game/judge/judge.hpp"
#include "grader/kinds/game/judge/views.hpp"

namespace grader::check::game {
namespace {

using text::Likeness;

/// A MessageTest, put to one answer.
class MessageJudge {
public:
    MessageJudge(const Observations& seen, const MessageTest& test)
        : seen_(seen),
          test_(test),
          message_(test.says),
          job_(message_ != nullptr ? seen.rules.job_showing(*message_) : test.notices) {}

    Finding finding() const {
        Finding finding;
        for (const Move& arrival : seen_.model.arrivals) {
            if (test_.when(arrival.to)) {
                finding.add(
                    where_due(arrival).named(fmt::format("{} in {}", subject(), arrival.to)));
            } else if (test_.not_when && (*test_.not_when)(arrival.to)) {
                finding.add(where_not_due(arrival.to));
            }
        }
        return blame_if_absent(seen_, job_, finding);
    }

private:
    const GameTurn* view(const State& state) const {
        return seen_.reads_variables || seen_.code.has_logic ? view_of(seen_, job_, state)
                                                             : nullptr;
    }

    const std::string& subject() const { return message_ != nullptr ? message_->name : job_->name; }

    std::string wanted() const {
        return message_ != nullptr ? "say " + in_quotes(message_->example)
                                   : "notice that the game is over.";
    }

    bool is_written() const {
        return message_ != nullptr ? seen_.may_show(*message_) : seen_.may_do(*job_);
    }

    Likeness said_in(const GameTurn& turn) const {
        return message_ != nullptr ? states(seen_, turn, *message_) : announces(seen_, turn, *job_);
    }

    Likeness shown_in(const GameTurn* turn) const {
        if (turn == nullptr) {
            return Likeness::no;
        }
        return message_ == nullptr && notices(seen_, *turn, *job_) ? Likeness::yes : said_in(*turn);
    }

    /// Whether a message is given in any state where the job is due, or in any where it is not.
    bool is_ever_said(const Fact& message, bool due) const {
        return job_ != nullptr && job_->when &&
               std::ranges::any_of(seen_.model.arrivals, [&](const Move& arrival) {
                   const GameTurn* turn =
                       job_->is_due(arrival.to) == due ? view(arrival.to) : nullptr;
                   return turn != nullptr && states(seen_, *turn, message) == Likeness::yes;
               });
    }

    template <typename Test>
    bool gives_instead(const GameTurn& turn, Test is_such) const {
        return message_ != nullptr && job_ != nullptr &&
               std::ranges::any_of(job_->facts, [&](const Fact* other) {
                   return states(seen_, turn, *other) == Likeness::yes && is_such(*other);
               });
    }

    /// Whether another message, whose own test is too eager, keeps this one from being reached.
    bool is_hidden(const GameTurn& turn) const {
        return gives_instead(turn, [&](const Fact& other) {
            return !seen_.strings_for(*message_).empty() && is_ever_said(other, false);
        });
    }

    /// Whether it gives a message, such as "Game over", that is vaguer than any of the reference's.
    bool is_bare(const GameTurn& turn) const {
        return gives_instead(turn, [&](const Fact& other) {
            return std::ranges::none_of(seen_.model.arrivals, [&](const Move& arrival) {
                return seen_.facts.says(other, lines_of(arrival.text)) == Likeness::yes;
            });
        });
    }

    /// Whether a line is the message word for word, but for a typo that makes another word.
    bool has_only_a_typo(const GameTurn& turn) const {
        return message_ != nullptr &&
               seen_.facts.vocabulary.holds(text::read_words(nearest_line(turn)),
                                            message_->wordings.front(), 0) == Likeness::near;
    }

    std::string nearest_line(const GameTurn& turn) const {
        return message_ != nullptr ? seen_.facts.nearest_line(*message_, turn.text) : "";
    }

    Finding where_due(const Move& arrival) const {
        const GameTurn* turn = view(arrival.to);
        if (turn == nullptr) {
            return by_reading(seen_, is_written(),
                              "Your program has no test that makes it " + wanted())
                .named("no test for " + subject());
        }
        // The caller of a subprogram may say more than it does.
        const Likeness shown = std::max(shown_in(turn), shown_in(seen_.turn_in(arrival.to)));
        const auto own = shown == Likeness::no && job_ != nullptr
                             ? own_words(seen_, *job_, arrival.to, message_)
                             : std::nullopt;
        const bool in_own_words = shown == Likeness::near || own;
        const bool hidden = shown == Likeness::no && !own && is_hidden(*turn);
        if (shown == Likeness::yes || (message_ == nullptr && in_own_words) ||
            (hidden && is_ever_said(*message_, true))) {
            return Finding::yes();
        }
        Finding finding = wrong_turn(seen_, *turn, "Your program should then " + wanted());
        finding.evidence.expected = message_ != nullptr ? message_->example : "";
        finding.evidence.tells_expected = true;
        if (in_own_words) {
            finding.evidence.seen = own.value_or(nearest_line(*turn));
            finding.evidence.message +=
                " Your teacher will decide whether your own words say the same.";
            if (message_ != nullptr) {
                finding.evidence.unknowns = {
                    {Unknown::Kind::fact, finding.evidence.seen, message_->name}};
            }
        }
        if (shown == Likeness::near && has_only_a_typo(*turn) &&
            seen_.rules.rulings.short_typo != Finding::Outcome::cannot_tell) {
            return ruled(seen_.rules.rulings.short_typo,
                         wrong_turn(seen_, *turn, "Your program should then " + wanted()));
        }
        const Code::Subprogram* subprogram = seen_.subprogram_for(job_);
        const bool never_ran = subprogram != nullptr &&
                               turn->call_after(subprogram->name) == nullptr &&
                               (!subprogram->is_called || subprogram->only_outside_loop);
        const bool in_doubt = hidden || never_ran || !turn->after ||
                              (message_ != nullptr && turn->how == GameTurn::How::held &&
                               turn->ending == Ending::stops) ||
                              (turn->mishap && turn->mishap->is_unsure());
        if (in_own_words || (in_doubt && (is_written() || !turn->after)) || !finding.is_no()) {
            return finding.in_doubt();
        }
        finding.faults = message_ != nullptr ? faults_of_message() : faults_of_noticing(arrival);
        return is_bare(*turn) ? ruled(seen_.rules.rulings.bare_ending, finding) : finding;
    }

    /// A missing message is always lost, and pays for whatever else its wrong test does.
    std::vector<Fault> faults_of_message() const {
        std::vector<Fault> faults{{}};
        if (!seen_.strings_for(*message_).empty()) {
            faults.push_back(Fault::wrong("test for " + message_->name));
        }
        if (is_ever_said(*message_, false)) {
            faults.push_back(Fault::wrong("false alarm"));
        }
        return faults;
    }

    /// If some of these states are noticed, the code was written, and a wrong test may be shared.
    std::vector<Fault> faults_of_noticing(const Move& arrival) const {
        const bool written = std::ranges::any_of(seen_.model.arrivals, [&](const Move& other) {
            return test_.when(other.to) && shown_in(view(other.to)) == Likeness::yes;
        });
        const auto meant = std::ranges::find_if(job_->facts, [&](const Fact* fact) {
            return seen_.facts.says(*fact, lines_of(arrival.text)) == Likeness::yes;
        });
        return {written && meant != job_->facts.end() ? Fault::wrong("test for " + (*meant)->name)
                                                      : Fault{}};
    }

    /// A subprogram that only returns the wrong thing here is judged for that elsewhere.
    Finding where_not_due(const State& state) const {
        std::vector<const GameTurn*> turns{view(state)};
        std::ranges::copy_if(seen_.played(), std::back_inserter(turns),
                             [&](const GameTurn* one) { return one->after == state; });
        const auto alarm = std::ranges::find_if(turns, [&](const GameTurn* turn) {
            return turn != nullptr && turn->ending != Ending::runs_on &&
                   said_in(*turn) == Likeness::yes;
        });
        if (alarm == turns.end()) {
            return Finding::yes();
        }
        // A message that is given in every state has no test behind it, right or wrong.
        const bool has_test = std::ranges::any_of(seen_.model.arrivals, [&](const Move& arrival) {
            return view(arrival.to) != nullptr && shown_in(view(arrival.to)) != Likeness::yes;
        });
        const Finding wrong = wrong_turn(seen_, **alarm, "Your program should not then " + wanted(),
                                         has_test ? Fault::wrong("false alarm") : Fault{});
        return (*alarm)->after ? wrong : wrong.in_doubt();
    }

    const Observations& seen_;
    const MessageTest& test_;
    const Fact* message_;  ///< Null if any of the job's will do.
    const Job* job_;       ///< Null if the rubric gives the message to none.
};

}  // namespace

Finding gives_message(const Observations& seen, const MessageTest& test) {
    return MessageJudge(seen, test).finding();
}

}  // namespace grader::check::game
