#pragma once

#include "grader/check/answer.hpp"
#include "grader/kinds/game/observations.hpp"
#include "grader/kinds/game/observe/pace.hpp"
#include "grader/program/probe/signals.hpp"
#include "grader/program/user.hpp"

namespace grader::check::game {

/// A built program, and what its runs have taught about how to drive it.
struct Driver {
    Answer& answer;
    const Rules& rules;
    Setup setup;
    languages::Program program;
    Pace pace;
    bool asks_by_name = false;   ///< What reads as a request for a name is for a choice.
    bool asks_unspoken = false;  ///< A wait with no prompt is for a choice, not a last pause.
};

/// One run of a game, a turn at a time. The user replies in passing to whatever is no choice, and
/// takes the offer of another game for the end.
class Playthrough {
public:
    Playthrough(Driver& driver, const probe::Order& order);

    const Turn& opening() const { return opening_; }
    /// Whether the program is asking for a choice, with nothing stray typed at it.
    bool can_choose() const { return can_choose_; }

    /// If the game `should_end` but asks, it is given the line again. It counts as stopping if it
    /// then ends, and does nothing with it.
    Turn choose(const std::string& line, const probe::Order& order = {}, bool should_end = false);

    /// In a run that is for calls: makes one.
    Turn call(const probe::Order& order);

private:
    void type(const std::string& line, const probe::Order& order);
    bool wants_choice(bool is_opening) const;
    Turn finish_turn(bool is_opening);
    void allow_one_more(Turn& turn, const std::string& line);
    Turn turn_so_far();
    bool keeps_up_unprobed() const;

    Driver& driver_;
    program::User user_;
    bool sets_variables_;
    Values before_;  ///< The variables when this turn began.
    Values latest_;
    Turn opening_;
    bool can_choose_ = false;
};

}  // namespace grader::check::game
