#pragma once

#include <optional>
#include <string>

#include "grader/text/questions.hpp"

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
    /// Of a consent.
    enum class Purpose {
        unknown,   ///< Either answer may matter to the task.
        confirm,   ///< "Are you sure?", "Ready?"
        replay,    ///< "Play again?"
        more,      ///< "Add another?", "Try again?"
        carry_on,  ///< "Continue?"
        give_up,
    };
    Kind kind = Kind::unspoken;
    std::string reply;      ///< What a person types to get on, for the last four kinds.
    std::size_t begin = 0;  ///< Where a pause starts, in bytes. It runs to the end of the text.
    /// "Press Enter to quit": an empty line is one answer to this pause, and there may be others.
    bool is_a_choice = false;
    bool restarts = false;  ///< It offers another game.
    Purpose purpose = Purpose::unknown;
    std::string
        refusal;  ///< What to type instead of `reply`, so as not to go on, if there is a way.
    /// It takes nothing else, so it is no request for data that it happens to mention.
    bool is_certain = true;

    bool is_pause() const { return kind == Kind::pause; }
    /// Whether it is beside the task, and takes more than a key.
    bool is_aside() const { return kind > Kind::pause; }
};

Prompt read_prompt(const std::string& text);
/// The same, for a text whose question has been read.
Prompt read_prompt(const std::string& text, const Question& question);

/// The line that a request offers for ending a list: "-1 to finish", "or done", "blank to stop".
std::optional<std::string> way_to_finish(const std::string& request);

/// Whether a line can hardly be anything but a complaint about the input.
bool is_plain_refusal(const std::string& line);
/// Whether it may well be one, if only bad input brings it.
bool sounds_like_refusal(const std::string& words, bool asks_again);

/// The last line that is not blank.
std::string last_line_of(const std::string& text);

}  // namespace grader::text
