#pragma once

#include <string>

#include "grader/gradebook/gradebook.hpp"
#include "grader/store/record.hpp"

namespace grader::gradebook {

/// An .xlsx file: a row for each student, a column for each criterion.
std::string workbook(const store::Record& record);

/// JUnit XML: a suite for each student, a case for each criterion.
std::string junit_xml(const store::Record& record);
std::string junit_xml(const std::string& title, const store::StudentView& student);

/// A zip with each student's feedback page, named for them.
std::string feedback_zip(const store::Record& record);

/// The zip that Moodle's "Upload multiple feedback files in a zip" takes, as `bytes`. Throws
/// intake::Refusal if no student has a Moodle participant number.
Filled moodle_feedback_zip(const store::Record& record);

}  // namespace grader::gradebook
