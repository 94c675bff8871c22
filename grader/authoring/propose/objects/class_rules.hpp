#pragma once

#include "grader/authoring/propose/objects/trials.hpp"

namespace grader::authoring::proposing {

/// Checks of classes and functions that may prove a line of a scheme, the likeliest first.
Ideas object_ideas(const Code& code, const std::vector<Trial>& trials, const Title& title);

/// Checks of one routine, and of one class.
Ideas routine_ideas(const Code& code, const std::vector<Trial>& trials, const Routine& routine,
                    const Title& title);
Ideas type_ideas(const Code& code, const std::vector<Trial>& trials, const Type& type,
                 const Title& title);

/// `source: {KEYS}`
Part source_part(const Strings& keys);

}  // namespace grader::authoring::proposing
