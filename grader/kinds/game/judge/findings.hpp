#pragma once

#include "grader/kinds/game/observations.hpp"

/// How the judges word what they find.
namespace grader::check::game {

/// Says how the program came to this turn, and then `what`.
Evidence evidence_of(const Observations& seen, const GameTurn& turn, const std::string& what);

/// A turn that went wrong. With no `fault` given, `once` never forgives it.
Finding wrong_turn(const Observations& seen, const GameTurn& turn, const std::string& what,
                   Fault fault = {});

/// For a program that could not be brought to show something: review if its code may be `written`,
/// and otherwise a loss that says `absent`.
Finding by_reading(const Observations& seen, bool written, const std::string& absent = "");

/// Makes a loss part of the one fault that a job was never written, if that is so.
Finding blame_if_absent(const Observations& seen, const Job* job, Finding finding);

/// What one of the rubric's `rulings` makes of a loss.
Finding ruled(Finding::Outcome ruling, Finding loss);

/// A value of the game's, as this student writes it.
std::string as_written(const Code::Variable& variable, long value);

}  // namespace grader::check::game
