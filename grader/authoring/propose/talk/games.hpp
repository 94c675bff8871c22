#pragma once

#include "grader/authoring/propose/talk/cases.hpp"

// Checks of a program that has rounds. An idea has no parts if there is none to be had.
namespace grader::authoring::proposing {

/// Whether the player ended the game, by a value or by declining another go.
bool is_given_up(const Talk& talk, const Scene& scene);

/// What it shows before anything is typed: a stock of counters, a word's length, a list of prices.
Idea check_of_opening(const Talk& talk, const Title& title);

/// What one kind of round does to a score. Cases in `claimed` are earlier lines'.
Idea check_of_outcome(const Cases& cases, const Title& title, const std::set<std::string>& claimed);
Idea check_of_outcome(const Cases& cases, const Case& outcome, const Title& title,
                      const std::set<std::string>& claimed = {});

/// One kind of round gets a message, in any words, that another does not.
Idea check_of_report(const Cases& cases, const Title& title, const std::set<std::string>& claimed);

/// A value after a round: as the model's, or changed by as much from the student's own last one.
/// With `is_shown`, an earlier line sees that it is shown, so a change that is not seen is lost.
Idea moves_value(const Talk& talk, const Scene& scene, const std::string& value,
                 bool is_shown = false);

/// The program ends, and not before, where the model does after several rounds.
Idea check_of_stopping(const Cases& cases, const Title& title);

/// What was drawn is shown: the dice, the computer's move, or the secret of a lost game.
Idea check_of_the_draw(const Cases& cases, const Title& title);

/// It draws as the model does; and once in a game or in each round, if the line says so.
Idea check_of_chance(const Cases& cases, const Title& title);

}  // namespace grader::authoring::proposing
