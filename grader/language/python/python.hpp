#pragma once

#include "grader/language/language.hpp"

namespace grader::language {

const Language& python();

}  // namespace grader::language
