#pragma once

#include "grader/kinds/conversation/judge/meanings.hpp"

// Which way a hint points, by the lists in `text/assets/hints.txt`.
namespace grader::check::conversation {

struct Hint {
    int way = 0;  ///< 1 if the guess is too low, -1 if it is too high.
    /// Weak where the subject might be either: "The number is lower".
    Strength strength = Strength::none;
};

/// None if the sentence points both ways. `typed` is the guess that it answers.
Hint hint_in(const std::string& sentence, const std::string& typed);

/// The way of a reply's first hint; 0 if it has none.
int way_of_hint(const std::string& reply, const std::string& typed);

/// The way that a reply points by starting or ending a range at the guess: "between 31 and 100".
int narrowing_in(const std::string& reply, const std::string& typed);

}  // namespace grader::check::conversation
