#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

/// SWI-Prolog. As in the system itself, a clause with a syntax error is left out and the rest runs.
const Language& prolog();

}  // namespace grader::languages
