#pragma once

#include <functional>

#include "grader/kinds/conversation/judge/meanings.hpp"
#include "grader/kinds/conversation/judge/shown.hpp"

// Pure judges of what a program tells its user, in whatever words.
namespace grader::check::conversation {

/// What `says:` names.
struct Message {
    std::string meaning;    ///< One of the list `meanings`; empty for any other message.
    std::string described;  ///< Follows "say": "that the guess is too low".
    /// For a fact or a phrase. With neither this nor a meaning, any remark will do.
    std::function<Strength(const std::string& sentence)> stated_by;

    static Message of_meaning(const std::string& meaning);
};

/// What was said in a conversation, from the reply to one value on.
struct Heard {
    const Played* played = nullptr;
    std::size_t from = 0;            ///< An exchange.
    const Contents* code = nullptr;  ///< Tells wording from data; empty if it cannot be read.
    bool is_cut_short = false;       ///< The value whose reply is wanted was never asked for.
    bool with_opening = false;
    Strings drawn;  ///< The words that `chance` chose, which are data too.
};

/// `says:`. With `unlike`, a sentence in unknown words counts if that run lacks it.
Finding says(const Heard& heard, const Message& message, const Heard* unlike = nullptr);

/// `never_says:`
Finding never_says(const Heard& heard, const Message& message);

}  // namespace grader::check::conversation
