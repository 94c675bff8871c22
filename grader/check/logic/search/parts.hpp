#pragma once

#include "grader/check/logic/search/dossier.hpp"

namespace grader::check::logic {

/// Fills `dossier.parts` from its studies.
void match_parts(Dossier& dossier);

}  // namespace grader::check::logic
