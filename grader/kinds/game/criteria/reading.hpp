#pragma once

#include "grader/kinds/game/study/study.hpp"

/// What the source alone says of a game. For a ready executable, anything may be there.
namespace grader::check::game {

/// Whether the program has both variables and selection. If not, its output is only text.
bool has_logic(const Anatomy& anatomy);

/// Whether the syntax tree has errors, so that it may have missed things.
bool is_garbled(const Anatomy& anatomy);

/// The strings that state a message, or that are a list's or a number's label.
std::vector<syntax::StringLiteral> strings_for(const Study& study, const Fact& fact);

bool may_show(const Study& study, const Fact& fact);
bool may_do(const Study& study, const Job& job);

/// Whether some statement could give the variables the values that this move gives them.
bool may_make(const Study& study, const Move& move);

/// Whether a statement names one of the variables that this move changes, and does nothing.
bool has_idle_statement(const Study& study, const Move& move);

/// Whether a line that is read is kept or used.
bool stores_input(const Anatomy& anatomy);

/// Whether the input is read in a loop, or by a subprogram that calls itself.
bool may_repeat(const Anatomy& anatomy);

/// Whether a flag, a `break`, a `return` or an exit stands beside one of the job's messages, or
/// beside the line that the program prints in their place.
bool signals_beside_message(const Study& study, const Job& job, const std::string& own_line);

/// Whether something is done with what the subprogram returns.
bool result_is_used(const Anatomy& anatomy, const syntax::Subprogram& subprogram);

/// Whether every call of it lies outside the loop that reads the input.
bool only_called_after_loop(const Anatomy& anatomy, const syntax::Subprogram& subprogram);

}  // namespace grader::check::game
