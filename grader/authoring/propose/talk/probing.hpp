#pragma once

#include "grader/authoring/propose/talk/runner.hpp"

namespace grader::authoring::proposing {

/// Finds what the newest input takes and refuses, by typing values where this run waits for it.
void probe_last_input(Runner& runner, Talk& talk, const Run& waiting);

/// Whether the words of a reply turn down what was typed.
bool complains(const Stop& reply, bool asks_again);

/// Whether a question may be the last one in other words: "Please choose 1, 2 or 3:".
bool sounds_like_retry(const Stop& stop);

}  // namespace grader::authoring::proposing
