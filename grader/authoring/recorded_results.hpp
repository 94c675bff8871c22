#pragma once

#include "grader/authoring/recording.hpp"

namespace grader::authoring {

/// Blank lines and rules of dashes are layout, and are left out.
Strings worded_lines(const std::string& turn);

/// The lines of a turn that answer what was typed: no menu, and no question.
Strings answering_lines(const Recording& recording, std::size_t turn);

/// Whether the program only complains of what was typed before this turn.
bool is_refusal(const Recording& recording, std::size_t turn);

/// Steps such as `number: 5` that check the results in a turn.
Strings result_steps(const Recording& recording, std::size_t turn);

}  // namespace grader::authoring
