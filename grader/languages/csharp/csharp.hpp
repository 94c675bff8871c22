#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

const Language& csharp();

}  // namespace grader::languages
