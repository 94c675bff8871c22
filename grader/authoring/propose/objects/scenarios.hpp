#pragma once

#include "grader/authoring/propose/objects/trials.hpp"

namespace grader::authoring::proposing {

using Trials = std::vector<const Trial*>;

/// A check of one routine, on objects of one class, as a title describes it. Its trials come the
/// plainest first. It has no parts if none of them suits.
Idea check_of_routine(const Code& code, const Trials& trials, const Title& title);

/// A check of the method that a teacher's own `calls` end with. The others only set the scene.
Idea check_of_calls(const Code& code, const std::vector<Trial>& known,
                    const std::vector<Trial>& calls, const Title& title);

/// A scenario that makes an object and reads its fields, but for those that a parent answers for.
Idea check_of_making(const Trials& trials, const Strings& inherited, const Title& title);

/// Whether all that it does is to give a field's value.
bool is_getter(const Trials& trials);

}  // namespace grader::authoring::proposing
