#pragma once

#include "grader/kinds/game/study/study.hpp"

namespace grader::check::game {

/// Whether a job's subprogram returns true when it finds what it looks for, and false otherwise.
/// A wrong test costs nothing here, if the result agrees with the message.
Finding returns_its_result(Study& study, const Job& job);

/// The same of a job that the main program does: it sets a flag, breaks or exits.
Finding signals_its_result(Study& study, const Job& job);

}  // namespace grader::check::game
