#pragma once

#include "grader/language/language.hpp"

namespace grader::language {

const Language& java();

}  // namespace grader::language
