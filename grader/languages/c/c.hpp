#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

const Language& c();
const Language& cpp();

/// C is read with the grammar of C++.
const syntax::Syntax& cpp_syntax();
const chance::Dialect& c_chance();
const chance::Dialect& cpp_chance();
const mend::Repairs& c_repairs();
const Linter& clang_tidy();
const repair::Idioms& c_idioms();
const repair::Idioms& cpp_idioms();
const Harness& c_harness();
const Harness& cpp_harness();

}  // namespace grader::languages
