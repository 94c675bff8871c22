#pragma once

#include "grader/intake/people.hpp"
#include "grader/store/student_view.hpp"

namespace grader::gradebook {

/// A student, and their rows in a gradebook.
struct Placing {
    const store::StudentSummary* student = nullptr;
    intake::Match match;
};

/// One for each student, in order, but for the `missing` rows of those whose group handed in: a
/// roster that comes without their group's work adds such rows.
std::vector<Placing> place_students(const std::vector<store::StudentSummary>& students,
                                    const std::vector<intake::Person>& rows);

}  // namespace grader::gradebook
