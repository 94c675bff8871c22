#pragma once

#include "grader/authoring/propose/talk/runner.hpp"

namespace grader::authoring::proposing {

/// A run as a teacher sees it, with an id for each thing that can be clicked.
Play play_of(const Talk& talk, const Code& code, const Run& run);

/// Checks of what was clicked in a run, the best first. Any question that the study never met is
/// learnt, in this copy of it.
Ideas clicked_ideas(Runner& runner, Talk talk, const Run& run, const Showing& showing,
                    const Title& title);

}  // namespace grader::authoring::proposing
