#pragma once

#include "grader/check/finding.hpp"
#include "grader/program/user.hpp"

namespace grader::check::dialogue {

/// Whether the program refused the last line that was typed, in whatever words. `accepted` holds
/// what it prints when one of the `good` lines is typed there instead; both may be empty.
Finding::Outcome judge_refusal(const program::User& user, const Strings& good,
                               const Strings& accepted);

}  // namespace grader::check::dialogue
