#pragma once

#include "grader/check/answer.hpp"
#include "grader/yaml/value.hpp"

namespace grader::check {

/// The top-level key `syntax_errors:`, which is `lose_all` or `leave_out`.
void read_syntax_errors(const yaml::Value& value, Context& context);

/// Under `leave_out`, takes each function or statement with a syntax error out of the main file,
/// with a note, if the language can. Every other line keeps its number. Call it before any check.
void leave_out_broken_parts(Answer& answer);

/// The syntax error for which this function was left out, if it was.
std::optional<Evidence> error_that_left_out(Answer& answer, const std::string& function);

}  // namespace grader::check
