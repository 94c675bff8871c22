#pragma once

#include "grader/intake/people.hpp"
#include "grader/store/student_view.hpp"

namespace grader::gradebook {

/// "Ann Lee (50712)", or the alias under anonymous marking.
inline std::string who(const store::StudentSummary& student) {
    return intake::label({student.shown_id, student.shown_name});
}

}  // namespace grader::gradebook
