#pragma once

#include <map>
#include <vector>

#include "grader/authoring/propose/title.hpp"

namespace grader::authoring::proposing {

/// Terms, each with how much it says of the thing that has it.
using Weights = std::map<std::string, double>;

/// Adds terms. Words get `worth`; numbers and their sides have their own.
void weigh(Weights& weights, const Terms& terms, double worth);

/// The things that a title speaks of, the likeliest first. Each accounts for some of the title
/// that those before it do not, and a term counts for less the more things have it.
std::vector<std::size_t> spoken_of(const Title& title, const std::vector<Weights>& things,
                                   double enough = 0.8);

}  // namespace grader::authoring::proposing
