#pragma once

#include "grader/authoring/propose/talk/talk.hpp"

namespace grader::authoring::proposing {

/// For each line, a check of the sums or the cases of sums that it speaks of, from the student's
/// own earlier figures. It has no parts if there is none, as for a blank title.
Ideas sum_ideas(const Talk& talk, const std::vector<Title>& lines);

/// These values are shown, right or wrong. It has no parts unless each is a sum.
Idea shows_sums(const Talk& talk, const Strings& values);

/// One check for each sum and each case of one, for a teacher to choose among.
Ideas all_sum_ideas(const Talk& talk);

}  // namespace grader::authoring::proposing
