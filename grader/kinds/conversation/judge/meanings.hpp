#pragma once

#include <span>

#include "grader/text/phrases.hpp"

// What one English sentence tells a player, by the lists in `text/assets/meanings.txt`.
namespace grader::check::conversation {

enum class Strength { none, weak, sure };

using Said = std::span<const text::Word>;

/// Whether it has a phrase of this word list, which is not denied.
bool has_phrase(Said said, const std::string& list);
bool is_denied(Said said, std::size_t at);

/// All that `says` can name.
Strings names_of_meanings();

/// `meaning` is one of those. `typed` is the line that the sentence answers.
Strength strength_of(const std::string& meaning, const std::string& sentence,
                     const std::string& typed = "");

Strings opposites_of(const std::string& meaning);

/// "Thanks for playing", "3 tries left".
bool is_small_talk(const std::string& sentence);

/// "Ann was not found", which shows no Ann.
bool says_it_is_absent(const std::string& line);

/// Each with its final mark. A line's end also ends one.
Strings sentences_of(const std::string& text);

/// As "Rounds: 3" is.
bool is_a_tally(const std::string& sentence);

}  // namespace grader::check::conversation
