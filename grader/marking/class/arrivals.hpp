#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/intake/intake.hpp"
#include "grader/marking/class/class_run.hpp"
#include "grader/store/record.hpp"

namespace grader::marking {

/// A hand-in that cannot simply replace a student's files: it matches nobody, the teacher has
/// said whose it is, its student has been corrected, or newer work has replaced it.
struct Arrival {
    std::string key;  ///< As in `ClassJob::owners`.
    std::string label;
    store::Delivery delivery;
    std::optional<Owner> owner;
    std::optional<store::KeptHandIn> seen;  ///< The record has this very work already.
};

/// The students whom intake may give work to.
std::vector<intake::Person> known_students(const std::vector<store::Enrolment>& enrolled,
                                           const std::vector<store::Awaited>& awaited,
                                           bool has_roster);

/// The fingerprint of the paths that the job reads work from.
std::string origin_of(const ClassJob& job);

/// Reads the strays, and the entries that are arrivals, which then lose their `load`. Students'
/// own work comes first. `record` is null for a new results folder.
std::vector<Arrival> take_arrivals(intake::Class& found, const ClassJob& job,
                                   const std::vector<store::Enrolment>& enrolled,
                                   const std::optional<intake::Roster>& roster,
                                   const store::Record* record);

/// Has the record keep it, and gives it to its owner, if the teacher named one.
void record_arrival(const Arrival& arrival, store::Record& record);

}  // namespace grader::marking
