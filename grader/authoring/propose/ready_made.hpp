#pragma once

#include "grader/authoring/propose/reading.hpp"

namespace grader::authoring::proposing {

using Answers = std::map<std::string, std::string>;

std::vector<ReadyMade> ready_made_for(const SchemeReading& reading);

/// Throws InputError, with the cure, for an unknown id or a field that is empty or unfit.
Idea ready_made_idea(Session& session, const SchemeReading& reading, const std::string& id,
                     const Answers& answers);

/// Checks of the code that a line of a scheme asks for in so many words.
Idea source_idea(const Code& code, const Title& title);

}  // namespace grader::authoring::proposing
