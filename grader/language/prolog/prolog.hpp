#pragma once

#include "grader/language/language.hpp"

namespace grader::language {

/// SWI-Prolog. As in the system itself, a clause with a syntax error is left out and the rest runs.
const Language& prolog();

}  // namespace grader::language
