#pragma once

#include <string>

#include "grader/base/text.hpp"
#include "grader/store/student_view.hpp"

namespace grader::store {

/// A line of a class's history: a student's marks moved.
struct Change {
    Time time = 0;
    std::string student;  ///< The real id.
    std::string shown_name;
    std::string file_stem;  ///< Empty if they have left the class.
    std::string from;       ///< "18", "18 (2 pending)", "missing".
    std::string to;
    std::string why;  ///< "the hand-in changed".
    Strings details;  ///< "loop 0 → 2".
};

/// The final mark, with what is pending and any penalty; or the status, if there is no mark.
std::string describe_mark(const StudentSummary& student);

}  // namespace grader::store
