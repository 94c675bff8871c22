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

/// Where a conversation's last step stands in it. Each is an index of its exchanges.
struct Focus {
    std::size_t round = 0;        ///< Back from the end, until a step starts or an input repeats.
    std::size_t first_given = 0;  ///< Of the round's values that `given:` names.
    std::size_t last_given = 0;
    bool is_given = false;      ///< `given:` has some value for that step.
    bool is_cut_short = false;  ///< The program asked for none of them, or for too few of a list.
};
Focus focus_of(const Played& played, const Plan& plan);

}  // namespace grader::check::conversation
