#pragma once

#include "grader/check/answer.hpp"

namespace grader::check {

/// Kept in the Context by a kind of evidence that knows which variables hold a program's state.
struct StateVariables {
    Strings (*of)(Answer& answer);  ///< As this student spells them.
};

}  // namespace grader::check
