#pragma once

#include <optional>

#include "grader/program/chance/sites.hpp"

namespace grader::chance {

/// The number that stands for a word, in a program that draws a number and then names it: by
/// `names[n]` on a list that is written out, or under `if (n == 1)` or `case 1`. Nothing unless
/// exactly one does.
std::optional<long> code_for(const Outlines& files, const Flow& flow, const Site& site,
                             const std::string& word);

}  // namespace grader::chance
