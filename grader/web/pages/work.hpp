#pragma once

#include <string>
#include <vector>

#include "grader/web/classroom.hpp"

namespace grader::web {

/// All that a student handed in, the main file first: text is listed, a picture is shown, and
/// anything else can be downloaded.
std::string draw_work(const Classroom& room, const store::StudentView& student, Files files,
                      const std::vector<SourceLine>& flagged);

}  // namespace grader::web
