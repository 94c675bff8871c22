#pragma once

#include "grader/check/logic/remarks.hpp"

namespace grader::check::logic {

/// The queries quoted in these lines, and the listings of output that have no query.
std::vector<Example> examples_in(const std::vector<Remark>& lines, const Remarks::IsStep& is_step);

}  // namespace grader::check::logic
