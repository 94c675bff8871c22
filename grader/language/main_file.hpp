#pragma once

#include <vector>

#include "grader/language/candidates.hpp"

namespace grader::language {

/// The files in which the program could start, likeliest first; one at least, if any is given.
std::vector<Candidate> likely_main_files(const std::vector<Candidate>& candidates);

}  // namespace grader::language
