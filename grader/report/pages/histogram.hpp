#pragma once

#include <string>
#include <vector>

#include "grader/result/scheme.hpp"

namespace grader::report {

/// A picture of how the totals are spread, with the scheme's threshold on it.
std::string draw_histogram(const Scheme& scheme, const std::vector<double>& totals);

}  // namespace grader::report
