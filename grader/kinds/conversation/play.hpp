#pragma once

#include <functional>

#include "grader/kinds/conversation/plan.hpp"
#include "grader/kinds/conversation/played.hpp"

namespace grader::check::conversation {

/// Plays the plan with the answer's program, once however often it is asked for.
const Played& play(Answer& answer, const Plan& plan);

/// What `check` finds if a program that ends with values left is started again for them.
Finding judge_with_restarts(const Check& check, Answer& answer);

/// The same conversation with the rubric's reference. It is made while the rubric is read, so that
/// a handout can store it, and is played when first needed.
class ReferencePlay {
public:
    /// Notes a fault at `where` if the rubric has no reference.
    ReferencePlay(const Context& context, const Plan& plan, const yaml::Value& where);

    /// Throws GraderFault if the reference crashes, or asks what the inputs do not cover.
    const Played& get() const { return get_(); }

private:
    std::function<const Played&()> get_;
};

}  // namespace grader::check::conversation
