#pragma once

#include "grader/language/language.hpp"

namespace grader::language {

/// A program that needs no building: a Linux executable, or a script that starts with `#!`.
const Language& executable();

}  // namespace grader::language
