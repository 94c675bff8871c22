#pragma once

#include "grader/check/answer.hpp"
#include "grader/kinds/game/rules/rules.hpp"
#include "grader/kinds/game/study/pace.hpp"
#include "grader/program/conversation.hpp"
#include "grader/program/probe/signals.hpp"

namespace grader::check::game {

enum class Ending { asks, stops, crashes, runs_on };

/// All that a program does between one choice and the next.
struct Step {
    std::string text;
    Ending ending = Ending::stops;
    std::optional<Finding> mishap;  ///< If it crashes or runs on.
    Strings before;                 ///< The slots' values when the choice was typed, if known.
    std::vector<probe::Event> events;
    std::vector<Utterance> conversation;

    /// Each set of values that the slots had, from `before` on.
    std::vector<Strings> trace() const;
};

/// A built program, and what its runs have taught about how to play it.
struct Venue {
    Answer& answer;
    const Rules& rules;
    Setup setup;
    languages::Program program;
    Pace pace;
    bool asks_by_name = false;   ///< What reads as a request for a name is for a choice.
    bool asks_unspoken = false;  ///< A wait with no prompt is for a choice, not a last pause.
};

/// Plays one game as a person would: it gives a name, presses Enter, and declines another game.
class Player {
public:
    Player(Venue& venue, const probe::Order& order);

    const Step& opening() const { return opening_; }
    /// Whether the program is asking for a choice, with nothing stray typed at it.
    bool can_choose() const { return can_choose_; }

    Step choose(const std::string& line, const probe::Order& order = {});

    /// For a step that should have ended the game, but asks. If the program ends after one more
    /// line, and does nothing with it, the step is changed to one that stops.
    void allow_one_more(Step& step, const std::string& line);

    /// In a run that is for calls: makes one.
    Step call(const probe::Order& order);

private:
    void absorb(Step& step);
    bool keeps_up_unprobed() const;
    void settle(Step& step, bool is_opening);
    Step send(const std::string& line, const probe::Order& order);

    Venue& venue_;
    program::Conversation talk_;
    bool sets_variables_;
    Strings values_;
    Step opening_;
    bool can_choose_ = false;
};

}  // namespace grader::check::game
