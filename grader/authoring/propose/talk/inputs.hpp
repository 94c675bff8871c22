#pragma once

#include "grader/authoring/propose/talk/runner.hpp"

namespace grader::authoring::proposing {

/// The input that each of a run's questions asks for, as far as they are known.
std::vector<std::size_t> inputs_asked(const Talk& talk, const Code& code, const Run& run);

/// Adds the input that a run waits for, after trying many values on it.
void learn_input(Runner& runner, Talk& talk, const Run& run);

/// Whether the program turned down the line typed at this turn.
bool was_refused(const Talk& talk, const Code& code, const Run& run, std::size_t turn);

/// The rubric's `inputs`.
std::vector<Proposal::Entry> input_entries(const Talk& talk);

}  // namespace grader::authoring::proposing
