#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

const Language& python();

const syntax::Syntax& python_syntax();
const Harness& python_harness();
const probe::Probe& python_probe();

}  // namespace grader::languages
