#pragma once

#include "grader/check/finding.hpp"
#include "grader/kinds/facts/facts.hpp"
#include "grader/kinds/game/rules/condition.hpp"
#include "grader/text/menus.hpp"

namespace grader::check::game {

/// A part of the program's work, which a student may give to a subprogram or do in the main one.
struct Job {
    std::string name;
    std::vector<const Fact*> facts;  ///< What doing it shows.
    std::optional<Condition> when;   ///< For a test: the states that it is to notice.

    bool is_due(const State& state) const { return when && (*when)(state); }
};

/// One move of the reference.
struct Move {
    State from;
    std::string choice;
    State to;
    bool ends = false;
    std::string text;  ///< What the reference then prints.
    Strings path;      ///< The shortest game that ends with this move.

    bool changes() const { return to != from; }
};

/// All that the reference can do.
struct Model {
    State start;
    std::vector<Move> moves;     ///< Those of shorter games first.
    std::vector<Move> arrivals;  ///< For each state that a move leads to, the first that does.

    void add(Move move);
    /// Whether the moves from here take some variable back to its starting value.
    bool is_homeward(const State& from) const;
    const Move* find(const State& from, const std::string& choice) const;
};

/// What a mark scheme says of things that schemes differ on. See docs/rubric/games.md.
struct Rulings {
    using Outcome = Finding::Outcome;
    Outcome undone_move = Outcome::no;
    Outcome bare_ending = Outcome::no;
    Outcome fixed_turns = Outcome::no;
    Outcome job_in_main = Outcome::yes;
    Outcome play_again = Outcome::yes;
    Outcome shown_before_move = Outcome::cannot_tell;
    Outcome ending_not_written = Outcome::cannot_tell;
    Outcome short_typo = Outcome::cannot_tell;
    Outcome another_task = Outcome::yes;
    Outcome own_opening = Outcome::cannot_tell;
    Outcome message_as_result = Outcome::no;
    long crashing_lines = 4;
};

/// The rubric's `game`: a program whose state is a few whole numbers, changed by typed choices.
struct Rules {
    Strings variables;
    Strings choices;
    text::Choices offers;  ///< The same, with the ways in which a program might offer each.
    Condition::Names names;
    std::vector<Job> jobs;
    Rulings rulings;

    /// Null if the rubric gives the fact to no job.
    const Job* job_showing(const Fact& fact) const;
    /// "`a` = 1, `b` = 0"
    std::string describe(const State& state) const;
};

Rules read_rules(const yaml::Value& value, const Context& context);

/// Notes a fault at `where`, and gives empty rules, if the rubric has no `game`.
const Rules& rules_for(const yaml::Value& where, const Context& context);

/// Null after a fault.
const Job* read_job_name(const yaml::Value& value, const Rules& rules);

}  // namespace grader::check::game
