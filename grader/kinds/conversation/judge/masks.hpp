#pragma once

#include "grader/kinds/conversation/judge/shown.hpp"

// A word with some letters hidden, however it is spaced and whatever stands for a hidden letter.
namespace grader::check::conversation {

/// Letters in lower case and `_`, with nothing between: "G A * *" gives "ga__". Empty if the text
/// holds anything else.
std::string plain_mask(std::string_view text);

/// The last such word that was shown with a letter hidden.
std::optional<std::string> last_mask(const Shown& shown);

/// `masked:`
Finding shows_mask(const Shown& shown, const std::string& mask);

}  // namespace grader::check::conversation
