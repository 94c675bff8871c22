#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

const Language& python();

const syntax::Syntax& python_syntax();
const mend::Repairs& python_repairs();
const Harness& python_harness();
const probe::Probe& python_probe();

}  // namespace grader::languages
