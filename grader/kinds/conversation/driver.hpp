#pragma once

#include "grader/kinds/conversation/plan.hpp"
#include "grader/kinds/conversation/played.hpp"

namespace grader::check::conversation {

/// Talks to this run of the answer's program, or of a changed copy, until the plan is done.
Played drive(Answer& answer, const sandbox::Run& run, const Plan& plan);
/// The same, with other inputs than the rubric's.
Played drive(Answer& answer, const sandbox::Run& run, const Plan& plan, const Inputs& inputs);

}  // namespace grader::check::conversation
