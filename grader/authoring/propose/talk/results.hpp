#pragma once

#include "grader/authoring/propose/talk/cases.hpp"

// Checks of what a program works out and says. An idea has no parts if there is none to be had.
namespace grader::authoring::proposing {

/// The line only asks that something is there, and leaves it to others that it is right.
bool wants_only_showing(const Title& title);

/// The results whose labels a title names.
Strings values_named(const Talk& talk, const Title& title);

/// What these cases lead to, in their plainest scenes and at their edges.
Idea check_of_cases(const Cases& cases, const std::vector<const Case*>& chosen, const Title& title);

/// These values, in plain scenes; with none, the program's final result.
Idea check_of_values(const Cases& cases, Strings values, const Title& title);

/// A message with this meaning, where the model gives one.
Idea check_of_meaning(const Cases& cases, const std::string& meaning, const Title& title);

/// What a line of output must mean, as `says` names it: no more than the title asks.
std::string meaning_for(const std::string& line, const Title& title);

/// The drawn word as `masked` writes it, if the line shows it with blanks.
std::string mask_in(const std::string& line, const Scene& scene);

/// The words of a line that a contrast does not have, if they are a result such as a grade, and no
/// wording of the author's own.
std::string result_in(const std::string& line, const Scene* contrast, const Title& title);

}  // namespace grader::authoring::proposing
