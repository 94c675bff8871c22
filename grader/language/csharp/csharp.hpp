#pragma once

#include "grader/language/language.hpp"

namespace grader::language {

const Language& csharp();

}  // namespace grader::language
