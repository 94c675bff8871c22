#pragma once

#include "grader/authoring/propose/talk/cases.hpp"

namespace grader::authoring::proposing {

using Answers = std::map<std::string, std::string>;

std::vector<ReadyMade> ready_made_for(const Code& code, const Talk& talk);

/// Throws InputError, with the cure, for an unknown id or a field that is empty or unfit.
Idea ready_made_idea(const Code& code, const Cases& cases, const std::string& id,
                     const Answers& answers);

/// Checks of the code that a line of a scheme asks for in so many words.
Idea source_idea(const Code& code, const Title& title);

}  // namespace grader::authoring::proposing
