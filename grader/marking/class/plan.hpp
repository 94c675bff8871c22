#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/intake/intake.hpp"
#include "grader/store/student_view.hpp"

namespace grader::marking {

/// A student whom the run will look at.
struct Task {
    intake::Person person;
    /// Reads the hand-in; empty for a student whose work is taken from the record.
    std::function<Submission()> load;
};

struct Plan {
    std::vector<Task> tasks;  ///< Sorted by id.
    Strings struck_off;       ///< The ids of `missing` rows that no longer stand for anyone.
};

/// Joins who has handed in now to who is in the record. A student keeps the id that they have
/// there, and is never `missing` because this download lacks them. With a `new_roster`,
/// the `missing` rows of the old one go.
Plan plan_class(std::vector<intake::Entry> entries,
                const std::vector<store::StudentSummary>& recorded, bool new_roster);

}  // namespace grader::marking
