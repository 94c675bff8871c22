#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

const Language& csharp();

const syntax::Syntax& csharp_syntax();

}  // namespace grader::languages
