#pragma once

#include "grader/kinds/call/caller.hpp"

namespace grader::check {

/// Judges what the first of these calls raises, prints and leaves in its arguments. Nothing if
/// that is in order and its result, or its lack of one, is still to be judged.
std::optional<Finding> judge_effects(Answer& answer, Caller& caller, const Row& row,
                                     std::span<const Case> cases, std::optional<Tolerance> within);

}  // namespace grader::check
