#pragma once

#include <map>
#include <optional>

#include "grader/marking/class/arrivals.hpp"
#include "grader/marking/class/class_run.hpp"
#include "grader/marking/class/plan.hpp"
#include "grader/store/record.hpp"

namespace grader::marking {

/// All that a run will do, found and checked before anything is written.
struct Preparation {
    std::vector<store::Enrolment> enrolled;  ///< Before the run.
    std::vector<Arrival> arrivals;
    Plan plan;
    ClassList list;
    std::optional<File> roster;
    store::ClassRules rules;
    std::map<std::string, std::string> main_files;  ///< By student id.
    std::string layout;
    std::vector<intake::Warning> warnings;
    Strings notes;  ///< On the rules.
    Strings names;  ///< Every name and id that the run has met, in any share.

    /// Under anonymous marking they are about nobody.
    std::vector<intake::Warning> shown_warnings() const;
};

/// Nothing for a new results folder. Throws InputError for one whose record is lost, or is of
/// another rubric.
std::optional<store::Record> open_record(const ClassJob& job, const Scheme& scheme);

/// `record` is null for a new results folder. Throws InputError.
Preparation prepare_run(const ClassJob& job, const Scheme& scheme, const store::Record* record);

}  // namespace grader::marking
