#pragma once

#include "grader/check/combine.hpp"
#include "grader/kinds/conversation/plan.hpp"

namespace grader::check::conversation {

/// The top-level `values:`. It is read after `inputs:`.
void read_quantities(const yaml::Value& map, Context& context);

/// The keys that judge what a program showed, said or saved.
Strings output_keys();

/// A check for each of those that is there.
Checks read_output(yaml::Fields& fields, const Scope& scope, const Plan& plan);

}  // namespace grader::check::conversation
