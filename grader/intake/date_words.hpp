#pragma once

#include <string>

namespace grader::intake {

/// "13 Oct 2026 9 04 PM" for "Salı, 13 Ekim 2026, 9:04 ÖS", in any widely written language. Words
/// that are neither a month nor a half of the day go. A last word that is not known becomes "?".
/// Empty if the language is in doubt.
std::string date_in_english(std::string text);

}  // namespace grader::intake
