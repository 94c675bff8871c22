#pragma once

#include <optional>
#include <string>

namespace grader::check {

/// A prompt such as "Press Enter to continue", which asks for no data.
struct Pause {
    std::size_t begin = 0;  ///< Of "press", in bytes. The prompt runs to the end of the text.
    /// "Press Enter to quit": an empty line is one answer here, and there may be others.
    bool is_a_choice = false;
};

/// The pause that a turn's text ends with, if it does.
std::optional<Pause> pause_at_end(const std::string& text);

}  // namespace grader::check
