#pragma once

#include <optional>

#include "grader/program/chance/sites.hpp"

namespace grader::chance {

/// The number that stands for a word, in a program that draws a number and then names it: by
/// `names[n]` on a list that is written out, or under `if (n == 1)` or `case 1`. Or it may be
/// compared with the number that a typed word is turned into. Nothing unless exactly one does.
std::optional<long> code_for(const Outlines& files, const Flow& flow, const Site& site,
                             const std::string& word);

/// The letters that a site picks from, if its items are written out as letters: `choice("rps")`, or
/// the keys of `{"r": "rock"}`. In lower case.
std::string letters_drawn(const Outlines& files, const Site& site);

}  // namespace grader::chance
