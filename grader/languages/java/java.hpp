#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

const Language& java();

const syntax::Syntax& java_syntax();
const chance::Dialect& java_chance();
const mend::Repairs& java_repairs();

}  // namespace grader::languages
