#pragma once

#include "grader/check/combine.hpp"
#include "grader/kinds/conversation/judge/workings.hpp"
#include "grader/kinds/conversation/plan.hpp"

// What the readers of the output keys share.
namespace grader::check::conversation {

/// Empty if the rubric has no `values:`.
const Quantities& quantities_of(const Context& context);

/// The words and numbers of an answer's code, without its comments.
const Contents& code_of(Answer& answer);

/// `shows`, `never_shows`, `works_out`, `rows`, `in_order`, `masked` and `decimals`.
Checks read_value_checks(yaml::Fields& fields, const Scope& scope, Plan plan);

/// `says` and `never_says`.
Checks read_message_checks(yaml::Fields& fields, const Scope& scope, const Plan& plan);

/// Whether `given:` has any value for the conversation's last step.
bool gives_a_value(const Plan& plan);

}  // namespace grader::check::conversation
