#pragma once

#include "grader/kinds/conversation/plan.hpp"

namespace grader::check::dialogue {

/// The lines of a dialogue, as values for inputs.
struct SentInputs {
    conversation::Inputs inputs;
    std::vector<conversation::Step> steps{conversation::Step{}};
    Strings input_of;  ///< For each line. Empty for one that only answers a pause.
};

/// `known_screens` holds what each line answers, or nothing where that is not known. Where a line
/// is for one of the rubric's `named` inputs, that lends it its words. Those that are optional are
/// answered too.
SentInputs inputs_for(const Strings& lines, const Strings& known_screens,
                      const conversation::Inputs& named);

}  // namespace grader::check::dialogue
