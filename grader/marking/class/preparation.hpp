#pragma once

#include <map>
#include <optional>

#include "grader/marking/class/class_run.hpp"
#include "grader/marking/class/plan.hpp"
#include "grader/store/record.hpp"

namespace grader::marking {

/// All that a run will do, found and checked before anything is written.
struct Preparation {
    Standings before;
    Plan plan;
    std::optional<File> roster;
    store::ClassRules rules;
    std::map<std::string, std::string> main_files;  ///< By student id.
    std::string layout;
    Strings notes;
};

/// `record` is null for a new results folder. Throws InputError.
Preparation prepare_run(const ClassJob& job, const Scheme& scheme, const store::Record* record);

}  // namespace grader::marking
