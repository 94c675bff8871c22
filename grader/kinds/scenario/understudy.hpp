#pragma once

#include "grader/kinds/scenario/run.hpp"

namespace grader::check::scenario {

/// What each member did when the rubric's reference took these steps, in a sandbox of its own.
/// None unless it passed them.
const Takes& reference_takes(const Context& context, const Scenario& scenario, const Steps& steps);

}  // namespace grader::check::scenario
