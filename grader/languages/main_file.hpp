#pragma once

#include <vector>

#include "grader/languages/candidates.hpp"

namespace grader::languages {

/// The files in which the program could start, likeliest first; one at least, if any is given.
std::vector<Candidate> likely_main_files(const std::vector<Candidate>& candidates);

}  // namespace grader::languages
