#pragma once

#include "grader/kinds/game/rules/rules.hpp"
#include "grader/languages/call/value.hpp"

namespace grader::check::game {

/// What a stored table of this game is filed under.
std::string table_question(const Rules& rules);

languages::Value packed(const Table& table);

/// Throws GraderFault if the value is not a table of this game.
Table unpacked(const languages::Value& value, const Rules& rules);

}  // namespace grader::check::game
