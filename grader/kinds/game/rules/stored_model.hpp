#pragma once

#include "grader/kinds/game/rules/rules.hpp"
#include "grader/languages/call/value.hpp"

namespace grader::check::game {

/// What a stored model of this game is filed under.
std::string model_question(const Rules& rules);

languages::Value packed(const Model& model);

/// Throws GraderFault if the value is not a model of this game.
Model unpacked(const languages::Value& value, const Rules& rules);

}  // namespace grader::check::game
