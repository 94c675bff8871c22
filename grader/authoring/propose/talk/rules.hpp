#pragma once

#include "grader/authoring/propose/talk/cases.hpp"

namespace grader::authoring::proposing {

/// Conversations that may prove a line of a scheme, the likeliest first.
/// `sums` is the check that the model's formulas give it, and `earlier` has all that the lines
/// above it are about and rest on.
Ideas talk_ideas(const Cases& cases, const Title& title, const Idea& sums, const Idea& earlier);

/// Whether a line may be about how something is worked out.
bool may_be_of_sums(const Title& title);

/// It asks for the inputs that a line names.
Idea check_of_asking(const Talk& talk, const Title& title);

/// One for each thing that the model was seen to do, for a teacher to choose among.
Ideas all_talk_ideas(const Cases& cases, const Title& title);

/// Every amount has so many decimal places, or else each of these values has.
Idea check_of_decimals(const Cases& cases, int places, const Strings& values);

}  // namespace grader::authoring::proposing
