#pragma once

#include "grader/language/language.hpp"

namespace grader::language {

const Language& c();
const Language& cpp();

}  // namespace grader::language
