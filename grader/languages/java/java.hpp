#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

const Language& java();

const syntax::Syntax& java_syntax();
const chance::Dialect& java_chance();
const mend::Repairs& java_repairs();
const Harness& java_harness();
/// The class that the program starts in, if a harness is built in with it.
std::optional<std::string> java_harness_class(const Sources& sources);
const Frameworks& java_frameworks();
const Linter& checkstyle();
const repair::Idioms& java_idioms();

}  // namespace grader::languages
