#pragma once

#include <string>

#include "grader/store/record.hpp"

namespace grader::report {

/// The contract's student object, on one line. It is fit for the student to see: a hidden
/// criterion's message is left out.
std::string student_json(const Scheme& scheme, const StudentResult& result);

/// The teacher's copy of it, as in `results.json`.
std::string student_json(const store::StudentView& student);

/// Gives `write` the text of `results.json`, a student at a time.
void results_json(const store::Record& record, const std::function<void(std::string_view)>& write);

std::string marks_csv(const store::Record& record);

/// Brings index.html, feedback/, marks.csv and results.json up to date with the record, and backs
/// it up. Only the feedback of students who changed is drawn again. Safe beside other threads and
/// processes.
void redraw(const store::Record& record);

}  // namespace grader::report
