#pragma once

#include "grader/authoring/propose/objects/scenarios.hpp"

// Shares out what a routine does among the lines of a scheme that are about it, so that each
// behaviour is checked by one line.
namespace grader::authoring::proposing {

/// The check for the line at this place among `lines`. It has no parts if nothing suits.
Idea share_of_conduct(const Code& code, const Conduct& conduct,
                      const std::vector<const Title*>& lines, std::size_t place,
                      const Title& scheme);

/// One check for each thing that it does, for a teacher to choose among.
Ideas each_behaviour(const Code& code, const Conduct& conduct, const Title& title,
                     const Title& scheme);

/// Whether a line is about a call that is turned down.
bool is_of_declining(const Title& title);

}  // namespace grader::authoring::proposing
