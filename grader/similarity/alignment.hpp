#pragma once

#include <functional>

#include "grader/similarity/comparison.hpp"
#include "grader/similarity/fingerprints.hpp"

namespace grader::similarity {

/// The stretches of one answer that reappear in the other, in any order. A stretch is left out if
/// `is_unusual` holds for none of the prints that the two share in it.
std::vector<Match> matches_between(const Answer& a, const Answer& b,
                                   const std::function<bool(Print)>& is_unusual);

}  // namespace grader::similarity
