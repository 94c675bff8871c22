#pragma once

#include <set>

#include "grader/kinds/conversation/played.hpp"

namespace grader::check::conversation {

/// What a program did about one value, until it next asked for the same input.
struct Reaction {
    bool was_typed = false;
    std::string value;
    /// The wording of each line that it said straight away, without the value's echo.
    std::set<std::string> messages;
    std::string said;
    bool asks_at_once = false;  ///< For the same input, before any other.
    bool asks_again = false;    ///< Sooner or later.
    bool is_last = false;       ///< Nothing was typed after it.

    /// The messages that none of these has.
    Strings messages_unlike(const std::vector<Reaction>& others) const;
};

/// To the value that was typed for the input after `earlier` others in that step.
Reaction reaction_to(const Played& played, const std::string& input, std::size_t step,
                     std::size_t earlier);

}  // namespace grader::check::conversation
