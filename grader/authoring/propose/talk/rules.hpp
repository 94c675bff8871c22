#pragma once

#include "grader/authoring/propose/talk/cases.hpp"

namespace grader::authoring::proposing {

/// Conversations that may prove a line of a scheme, the likeliest first.
Ideas talk_ideas(const Cases& cases, const Title& title);

/// One for each thing that the model was seen to do, for a teacher to choose among.
Ideas all_talk_ideas(const Cases& cases, const Title& title);

/// The program ends, and not before, where the model does after several rounds.
Idea check_of_stopping(const Cases& cases, const Title& title);

/// Every amount has so many decimal places, or else each of these values has.
Idea check_of_decimals(const Cases& cases, int places, const Strings& values);

}  // namespace grader::authoring::proposing
