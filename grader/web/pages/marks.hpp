#pragma once

#include <string>

#include "grader/store/record.hpp"

namespace grader::web {

/// A student's criteria, each with a box for its marks and its note. `link` is their page.
std::string draw_marks(const store::Record& record, const store::StudentView& student,
                       const Files& files, const std::string& link);

/// The teacher's latest note on the criterion. It is kept even while they have given no mark.
std::string note_on(const store::Record& record, const std::string& student,
                    const store::CriterionView& criterion);

}  // namespace grader::web
