#pragma once

#include "grader/web/rubric_choice.hpp"

namespace grader::web {

/// The value of the field `rubric` in a form that brings a mark scheme instead.
constexpr const char* from_a_scheme = "scheme";

/// Makes a rubric among `copies` from the scheme that was dropped in or pasted; nothing if there
/// is none yet. Throws InputError.
std::optional<ChosenRubric> rubric_of_scheme(const Request& request, const fs::path& copies);

}  // namespace grader::web
