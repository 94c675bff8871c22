#pragma once

#include "grader/kinds/game/rules/rules.hpp"

namespace grader::check::game {

/// The top-level key `game`.
void read_game(const yaml::Value& value, Context& context);

/// Plays the rubric's first reference through every state, once. Throws GraderFault if it cannot.
const Model& model_of(const Context& context);

}  // namespace grader::check::game
