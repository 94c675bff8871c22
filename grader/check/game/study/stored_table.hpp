#pragma once

#include "grader/check/game/rules/rules.hpp"
#include "grader/language/call/value.hpp"

namespace grader::check::game {

/// What a stored table of this game is filed under.
std::string table_question(const Rules& rules);

language::Value packed(const Table& table);

/// Throws GraderFault if the value is not a table of this game.
Table unpacked(const language::Value& value, const Rules& rules);

}  // namespace grader::check::game
