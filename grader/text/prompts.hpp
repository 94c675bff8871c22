#pragma once

#include <string>

namespace grader::text {

/// What a program that waits is asking for, going by the last thing that it printed.
struct Prompt {
    enum class Kind {
        unspoken,  ///< The text ends with no question.
        data,      ///< Something that only the task can say.
        pause,     ///< "Press Enter to continue"
        name,      ///< "What is your name?"
        start,     ///< "1. Play  2. Rules  3. Quit"
        consent,   ///< "Are you ready? (y/n)"
    };
    Kind kind = Kind::unspoken;
    std::string reply;      ///< What a person types to get on, for the last four kinds.
    std::size_t begin = 0;  ///< Where a pause starts, in bytes. It runs to the end of the text.
    /// "Press Enter to quit": an empty line is one answer to this pause, and there may be others.
    bool is_a_choice = false;
    bool restarts = false;  ///< It offers another game.

    bool is_pause() const { return kind == Kind::pause; }
};

Prompt read_prompt(const std::string& text);

/// The last line that is not blank.
std::string last_line_of(const std::string& text);

}  // namespace grader::text
