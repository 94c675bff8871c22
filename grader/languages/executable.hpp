#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

/// A program that needs no building: a Linux executable, or a script that starts with `#!`.
const Language& executable();

}  // namespace grader::languages
