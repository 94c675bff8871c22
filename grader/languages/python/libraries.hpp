// What programs need that draw, or that import numpy, pandas or the like.
#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

/// Adds what lets the libraries that it imports work with no screen.
void adapt_libraries(Program& program, const Sources& sources);

/// Loading such a library takes time and memory that are not the student's doing.
void allow_for_libraries(const Program& program, sandbox::Limits& limits);

/// The files outside `/usr` that Debian's builds of them read.
Strings library_settings();

}  // namespace grader::languages
