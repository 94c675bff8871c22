#pragma once

#include "grader/kinds/game/study/study.hpp"

/// What a program does in a state, whether or not its own moves can get there. This is what keeps
/// one fault from costing twice.
namespace grader::check::game {

/// The program just after a move that leaves it in this state: played if it can be, else held.
const Sighting* turn_in(Study& study, const State& state);

/// The job being done in this state: in such a turn, or else by calling its subprogram.
const Sighting* view_of(Study& study, const Job* job, const State& state);

/// The job that shows this fact; null if the rubric names none.
const Job* job_showing(const Study& study, const Fact& fact);

/// Whether the sighting states the message, other than in text that is printed regardless.
text::Likeness states(const Study& study, const Sighting& sighting, const Fact& message);

/// Whether it states one of the job's messages.
text::Likeness announces(const Study& study, const Sighting& sighting, const Job& job);

/// What the job's subprogram returned there, as a probe's value.
std::optional<std::string> result_of(const Study& study, const Sighting& sighting, const Job& job);
bool is_true(const std::optional<std::string>& result);

/// Whether it announces the job, or the job's subprogram returns true.
bool notices(const Study& study, const Sighting& sighting, const Job& job);

/// Whether the message is given in any state that the job is to notice, or in any that it is not.
bool is_said_when(Study& study, const Job& job, const Fact& message, bool to_be_noticed);

/// A line that holds words which the program uses only in the job's states: probably `message`, or
/// if that is null any of the job's, in the student's own words.
std::optional<std::string> own_words(Study& study, const Job& job, const State& state,
                                     const Fact* message = nullptr);

}  // namespace grader::check::game
