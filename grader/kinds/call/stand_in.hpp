#pragma once

#include "grader/kinds/call/judge.hpp"

namespace grader::check {

/// For a function that a table did not pass as it is written: tries the program's other functions
/// if it is absent, and other orders of its parameters. One that the rubric's tables show to be
/// what was meant is judged instead, with a note. One that only may be goes to review.
CallVerdict with_stand_ins(Answer& answer, const CallJudge& table, const Signature& function,
                           CallVerdict as_written);

}  // namespace grader::check
