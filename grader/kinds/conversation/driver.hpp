#pragma once

#include "grader/kinds/conversation/plan.hpp"
#include "grader/kinds/conversation/played.hpp"

namespace grader::check::conversation {

/// Talks to this run of the answer's program, or of a changed copy, until the plan is done.
Played drive(Answer& answer, const sandbox::Run& run, const Plan& plan);

}  // namespace grader::check::conversation
