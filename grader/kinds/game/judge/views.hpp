#pragma once

#include "grader/kinds/game/observations.hpp"

/// What a program does in a state, whether or not its own moves can get there. This is what keeps
/// one fault from costing twice.
namespace grader::check::game {

/// The job being done in this state: in a turn that ends there, or else in a call of its
/// subprogram.
const GameTurn* view_of(const Observations& seen, const Job* job, const State& state);

/// Whether the turn states the message, other than in text that is printed regardless.
text::Likeness states(const Observations& seen, const GameTurn& turn, const Fact& message);

/// Whether it states one of the job's messages.
text::Likeness announces(const Observations& seen, const GameTurn& turn, const Job& job);

/// What the job's subprogram returned there.
std::optional<Value> result_of(const Observations& seen, const GameTurn& turn, const Job& job);

/// Whether it announces the job, or the job's subprogram returns true.
bool notices(const Observations& seen, const GameTurn& turn, const Job& job);

/// A line with words that the program uses only in the job's states. It is probably `message`, or
/// if that is null any of the job's, in the student's own words.
std::optional<std::string> own_words(const Observations& seen, const Job& job, const State& state,
                                     const Fact* message = nullptr);

}  // namespace grader::check::game
