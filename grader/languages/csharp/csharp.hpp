#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

const Language& csharp();

const syntax::Syntax& csharp_syntax();
const chance::Dialect& csharp_chance();
const mend::Repairs& csharp_repairs();
const Harness& csharp_harness();
const repair::Idioms& csharp_idioms();

}  // namespace grader::languages
