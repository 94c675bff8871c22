#pragma once

#include "grader/cli/command.hpp"
#include "grader/marking/class/class_run.hpp"
#include "grader/marking/class/corrections.hpp"
#include "grader/marking/class/preview.hpp"
#include "grader/store/record.hpp"

namespace grader::cli {

/// Prints what a run did: what it found, how many it marked, and whose marks moved.
void print_run(const marking::RunReport& run);

/// Prints who each hand-in would go to.
void print_preview(const marking::Preview& preview);

/// "Ann: 2 → 3, as the hand-in changed: loop 0 → 1".
std::string describe_change(const store::Change& change);

/// Draws the reports, and prints what a correction or an undo did.
Exit report_correction(const fs::path& folder, const marking::Corrected& done);

/// Prints all that is doubtful about the marks, each with its cure.
void print_doubts(const store::Record& record);

/// Draws the reports. If that fails, the GraderFault begins with `what_is_safe`.
void redraw_after_change(const store::Record& record, std::string_view what_is_safe);

/// Prints how the class stands, what needs the teacher, and where the report is. Students who
/// could not be marked go to standard error, and set the exit status.
Exit print_class(const store::Record& record);

}  // namespace grader::cli
