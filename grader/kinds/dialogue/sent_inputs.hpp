#pragma once

#include "grader/kinds/conversation/plan.hpp"

namespace grader::check::dialogue {

/// The lines of a dialogue, as values for inputs.
struct SentInputs {
    conversation::Inputs inputs;
    std::vector<conversation::Step> steps{conversation::Step{}};
    Strings input_of;  ///< For each line. Empty for one that only answers a pause.
};

/// `screens` holds what each line answers, or nothing where that is not known.
SentInputs inputs_for(const Strings& lines, const Strings& screens);

}  // namespace grader::check::dialogue
