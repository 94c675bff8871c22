#pragma once

#include <optional>
#include <string>

#include "grader/web/pages/pages.hpp"
#include "grader/web/rubric_choice.hpp"

/// The two forms that start a marking run: Start, and "Add work, or mark again".
namespace grader::web {

/// The run that the form asks for, without its folder.
marking::ClassJob job_of(const Request& request);

/// Puts the form's answers into the job. Returns what to show in place of marking: the preview that
/// the form asked for, or questions that it has not answered. Only a form with `ask` is asked any.
std::optional<Response> ask_before_marking(const Request& request, marking::ClassJob& job,
                                           const std::optional<ChosenRubric>& rubric,
                                           const store::Record* record,
                                           const std::string& trial = "");

/// Empty if there are none.
std::string draw_rubric_faults(const Strings& faults);

}  // namespace grader::web
