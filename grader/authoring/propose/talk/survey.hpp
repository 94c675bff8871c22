#pragma once

#include "grader/authoring/propose/talk/runner.hpp"

namespace grader::authoring::proposing {

/// Finds the model answer's draws and inputs, and plays enough conversations to take each branch
/// that it can, and to stand on both sides of each limit.
Talk survey_talk(Runner& runner);

}  // namespace grader::authoring::proposing
