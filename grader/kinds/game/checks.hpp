#pragma once

#include "grader/check/check.hpp"

namespace grader::check::game {

/// `start:` what the program says, sets up and asks before its first move.
CheckPointer read_start(yaml::Fields& outer, const Scope& scope);

/// `play:` moves, each compared with the reference's.
CheckPointer read_play(yaml::Fields& outer, const Scope& scope);

/// `probe:` what the program shows in certain states, however it has to be brought to them.
CheckPointer read_probe(yaml::Fields& outer, const Scope& scope);

/// `job:` whether a part of the work is written, runs after each move, and hands back its result.
CheckPointer read_job_check(yaml::Fields& outer, const Scope& scope);

/// `repeats:` the game goes on until one of these jobs finds that it is over.
CheckPointer read_repeats(yaml::Fields& outer, const Scope& scope);

}  // namespace grader::check::game
