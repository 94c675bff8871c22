#pragma once

#include "grader/base/text.hpp"

namespace grader::rubric {

/// What the task lays down, so that an answer which differs in it is not right. The context keeps
/// it, from the key `fixed`.
struct Fixed {
    Strings aspects;
};

}  // namespace grader::rubric
