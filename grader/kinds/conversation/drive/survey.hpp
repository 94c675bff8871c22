#pragma once

#include "grader/kinds/conversation/drive/attempt.hpp"

namespace grader::check::conversation {

/// What the samples of a run show of its draw.
struct Reach {
    bool is_known = false;
    bool has_number = false;
    long width = 0;  ///< In steps of about a half, so that 0..99 is as wide as 1..100.
    long top = 0;
};

Reach reach_of(const Played& played, const chance::Wish& wish);

/// The level that is most like the sheet's task.
struct Survey {
    Habits habits;
    /// The program's draw can never give the rubric's number, even at that level.
    bool is_out_of_reach = false;
    long top = 0;  ///< The most that it draws.
};

/// Tries each level, once for an answer. The best is the one with the narrowest draw that can give
/// the rubric's number, and then the one with the rubric's words.
const Survey& survey_levels(Answer& answer, const Plan& plan, const Inputs& inputs);

}  // namespace grader::check::conversation
