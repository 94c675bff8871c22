#pragma once

#include "grader/kinds/logic/search/state_space.hpp"

namespace grader::check::logic {

/// What one line of output, or one item of a list, says.
struct Step {
    std::vector<State> states;
    Strings actions;          ///< The rubric's names for those that it names, in its own order.
    bool names_part = false;  ///< It names a part that is no action, as in "the driver returns".
};

Step read_step(const StateSpace& space, std::string_view text);

/// Whether a line of a comment could be a step from the middle of a path.
bool reads_as_step(const StateSpace& space, const Puzzle& puzzle, const std::string& line);

}  // namespace grader::check::logic
