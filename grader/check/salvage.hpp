#pragma once

#include "grader/check/answer.hpp"
#include "grader/yaml/value.hpp"

namespace grader::check {

/// The top-level key `syntax_errors:`, which is `lose_all` or `leave_out`.
void read_syntax_errors(const yaml::Value& value, Context& context);

/// Whether the rubric says in so many words that a program which does not build earns nothing.
bool loses_all_unbuilt(const Context& context);

/// Under `leave_out`, the answer without each function or statement of its main file that has a
/// syntax error, if the language can do that. Every other line keeps its number.
std::optional<Correction> without_broken_parts(const Answer& answer);

/// What becomes of a variable whose line is left out.
enum class Stored {
    nothing,
    stand_in,  ///< Zero or empty text, so that the lines which read it still run.
};

/// The answer with the line of this crash knocked out. Nothing if that line is not known, or asks
/// for input, without which the rest could not be driven. A strict compiler may refuse the copy.
std::optional<Correction> without_crashing_line(const Answer& answer, const Finding& crash,
                                                Stored stored = Stored::nothing);

}  // namespace grader::check
