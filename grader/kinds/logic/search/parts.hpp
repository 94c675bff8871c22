#pragma once

#include "grader/kinds/logic/search/dossier.hpp"

namespace grader::check::logic {

/// Makes a part for each search, and gives it the study that answers it, if one does.
void match_parts(Dossier& dossier);

}  // namespace grader::check::logic
