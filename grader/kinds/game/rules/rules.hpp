#pragma once

#include "grader/kinds/facts/facts.hpp"
#include "grader/kinds/game/rules/condition.hpp"

namespace grader::check::game {

/// A part of the program's work, which a student may give to a subprogram or do in the main one.
struct Job {
    std::string name;
    std::vector<const Fact*> facts;  ///< What doing it shows.
    std::optional<Condition> when;   ///< For a test: the states that it is to notice.
};

/// One move of the reference.
struct Move {
    State from;
    std::string choice;
    State to;
    bool ends = false;
    std::string text;  ///< What the reference then prints.
    Strings path;      ///< The shortest game that ends with this move.
};

/// All that the reference can do.
struct Table {
    State start;
    std::vector<Move> moves;     ///< Those of shorter games first.
    std::vector<Move> arrivals;  ///< For each state that a move leads to, the first that does.

    const Move* find(const State& from, const std::string& choice) const;
};

/// The rubric's `game`: a program whose state is a few whole numbers, changed by typed choices.
struct Rules {
    Strings variables;
    Strings choices;
    std::map<std::string, Strings> other_spellings;  ///< Of a choice, as a menu might give it.
    Condition::Names names;
    std::vector<Job> jobs;

    /// "`a` = 1, `b` = 0"
    std::string describe(const State& state) const;
};

Rules read_rules(const yaml::Value& value, const Context& context);

/// Notes a fault at `where`, and gives empty rules, if the rubric has no `game`.
const Rules& rules_for(const yaml::Value& where, const Context& context);

/// Null after a fault.
const Job* read_job_name(const yaml::Value& value, const Rules& rules);

}  // namespace grader::check::game
