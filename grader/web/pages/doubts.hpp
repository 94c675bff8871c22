#pragma once

#include <string>
#include <vector>

#include "grader/store/doubts.hpp"
#include "grader/web/classroom.hpp"

namespace grader::web {

/// Each doubt with the students whom it concerns, and a link to its cure. Empty if there are none.
std::string draw_doubts(const Classroom& room, const std::vector<store::Doubt>& doubts,
                        const std::string& heading);

}  // namespace grader::web
