#pragma once

#include "grader/check/answer.hpp"
#include "grader/kinds/game/observations.hpp"
#include "grader/kinds/game/observe/pace.hpp"
#include "grader/program/probe/signals.hpp"
#include "grader/program/user.hpp"

namespace grader::check::game {

using Question = std::set<std::string>;

/// One line that a move needs.
struct Reply {
    Question question;
    std::string line;
    std::string choice;  ///< If the line is a menu's key, these find it again.
    text::Menu menu;
};
/// All the lines that one move needs.
using Way = std::vector<Reply>;

/// A built program, and what its runs have taught about how to drive it.
struct Driver {
    Answer& answer;
    const Rules& rules;
    Setup setup;
    languages::Program program;
    Pace pace;
    bool asks_by_name = false;   ///< What reads as a request for a name is for a choice.
    bool asks_unspoken = false;  ///< A wait with no prompt is for a choice, not a last pause.
    bool renumbers = false;      ///< A choice's key in its menu was seen to change.
    std::optional<Question> start_menu;
    Question leading_question;  ///< One that reads as beside the game, but starts each move.
    Question first_question;
    /// For each choice, going out; and going back, where that was seen to differ.
    std::map<std::pair<std::string, bool>, Way> ways;

    const Way& way_for(const std::string& choice, bool homeward) const;
    bool is_first_question(const Question& question) const;
};

/// Whether the screen ends by offering several of the game's choices, by name or in a menu.
bool offers_choices(const std::string& screen, const Driver& driver);

/// One run of a game, a turn at a time. The user replies in passing to whatever is no choice, and
/// takes the offer of another game for the end.
class Playthrough {
public:
    Playthrough(Driver& driver, const probe::Order& order);

    const GameTurn& opening() const { return opening_; }
    /// Whether the program is asking for a choice, with nothing stray typed at it.
    bool can_choose() const { return can_choose_; }

    const std::string& screen() const { return user_.screen(); }
    /// The last question of the opening that was answered with yes, if the game then asked on.
    const Question& last_consent() const { return last_consent_; }

    GameTurn choose(const Way& way, const probe::Order& order = {}, bool should_end = false);

    /// For a turn that should have ended the game, but asks. If the program ends after one more
    /// line, and does nothing with it, the turn is changed to one that stops.
    void allow_one_more(GameTurn& turn, const std::string& line);

    /// In a run that is for calls: makes one.
    GameTurn call(const probe::Order& order);

private:
    void type(const std::string& line, const probe::Order& order);
    bool wants_choice(bool is_opening) const;
    GameTurn finish_turn(bool is_opening);
    std::optional<std::string> line_for(const Reply& reply) const;
    bool is_understood(const Way& way) const;
    GameTurn turn_so_far();
    bool keeps_up_unprobed() const;

    Driver& driver_;
    program::User user_;
    bool sets_variables_;
    Values before_;  ///< The variables when this turn began.
    Values latest_;
    GameTurn opening_;
    Question last_consent_;
    bool can_choose_ = false;
};

}  // namespace grader::check::game
