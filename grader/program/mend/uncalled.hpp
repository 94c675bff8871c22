#pragma once

#include "grader/program/mend/mend.hpp"

namespace grader::mend {

/// For a task in which the program must ask for something. If a script never does, as the one
/// subprogram that would is never called, this adds the call.
void call_the_uncalled(Mended& mended);

}  // namespace grader::mend
