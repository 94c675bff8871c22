#pragma once

#include <string>

#include "grader/store/record.hpp"

namespace grader::web {

/// A student's criteria, each with a box for its marks and its note. `link` is their page.
std::string draw_marks(const store::Record& record, const store::StudentView& student,
                       const Files& files, const std::string& link);

/// Says what was decided before the criterion went back to review; empty if it has not.
std::string about_returned(const store::CriterionView& criterion);

/// "You gave 1 of 2 on “Is tidy”", with any note.
std::string describe_decision(const store::Decision& decision);

/// The teacher's latest note on the criterion. It is kept even while they have given no mark.
std::string note_on(const store::Record& record, const std::string& student,
                    const store::CriterionView& criterion);

}  // namespace grader::web
