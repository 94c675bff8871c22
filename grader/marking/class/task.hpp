#pragma once

#include <optional>

#include "grader/marking/class/plan.hpp"
#include "grader/marking/marker.hpp"
#include "grader/store/record.hpp"

namespace grader::marking {

struct TaskOutcome {
    std::optional<store::MarkedWork> work;  ///< Nothing if the record is right as it stands.
    store::Record::Reached student;
    bool marked = false;   ///< False if only a name, a time or the like has changed.
    bool dropped = false;  ///< The run was cancelled meanwhile.
};

/// Marks one student, keeping what still holds of their earlier result. It only reads the record.
TaskOutcome do_task(const Task& task, const Marker& marker, const store::Record& record,
                    const std::string& main_file, const ClassList& list);

}  // namespace grader::marking
