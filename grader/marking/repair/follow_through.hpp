#pragma once

#include "grader/marking/repair/bench.hpp"

namespace grader::marking {

/// Judges everything on the repaired copy, and charges each change to the first criterion that
/// needs it. `needed` gives, for each criterion, places in `made`. A change that writes new work is
/// left out, so whatever needs it stays lost.
void follow_through(Bench& bench, const repair::Changes& made, const std::vector<Places>& needed,
                    Findings& findings);

}  // namespace grader::marking
