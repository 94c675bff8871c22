#pragma once

#include "grader/kinds/game/observations.hpp"

namespace grader::check::game {

/// `gives_its_result`, for a job that has a subprogram.
Finding returns_its_result(const Observations& seen, const Job& job);

/// The same for one that the main program does.
Finding signals_its_result(const Observations& seen, const Job& job);

}  // namespace grader::check::game
