#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/intake/intake.hpp"
#include "grader/store/record.hpp"

namespace grader::marking {

/// A student whom the run will look at.
struct Task {
    intake::Person person;
    /// Reads the hand-in; empty for a student whose work is taken from the record.
    std::function<Submission()> load;
    bool delivered = false;  ///< The download holds their work.
    Strings sources;         ///< What it is called there.
    std::string origin;      ///< As in `store::Succession`.
};

/// The class list, and how it came to the run.
struct ClassList {
    std::optional<intake::Roster> roster;
    bool given = false;    ///< With this run; or it was cleared.
    bool changed = false;  ///< It differs from the one that the record had.
};

struct Plan {
    std::vector<Task> tasks;  ///< Sorted by id.
    Strings struck_off;       ///< The ids of `missing` rows that no longer stand for anyone.
    /// The class list's rows for students whose work is taken from the record, by student id.
    std::map<std::string, intake::Person> rows;
};

/// A roster that comes after the first run, or goes, may know a student by another of their ids.
/// They keep the one that they have in the record.
void keep_recorded_ids(std::vector<intake::Entry>& entries,
                       const std::vector<intake::Person>& known);

/// Joins who has handed in now to who is in the record. Nobody is `missing` because this download
/// lacks them, or because a run has yet to reach them. A class list that is given replaces the
/// `missing` rows of the old one; it adds to them only if `add_missing`.
Plan plan_class(std::vector<intake::Entry> entries, const std::vector<store::Enrolment>& enrolled,
                const std::vector<store::Awaited>& awaited, const ClassList& list,
                bool add_missing);

}  // namespace grader::marking
