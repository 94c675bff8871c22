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

    bool was_invited = false;  ///< It asked again only when told to go on.
    bool counts_on =
        false;  ///< Its reply has a new number and no complaint, as a running total does.
    std::size_t exchange = 0;  ///< Its place in the conversation.

    /// The messages that none of these has.
    Strings messages_unlike(const std::vector<Reaction>& others) const;
};

/// To the value that was typed for the input after `earlier` others in that step.
Reaction reaction_to(const Played& played, const std::string& input, std::size_t step,
                     std::size_t earlier);

/// The conversation as it stood after the reply to that value, for a finding to tell of.
Played up_to(const Played& played, const Reaction& reaction);

}  // namespace grader::check::conversation
