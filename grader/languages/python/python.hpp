#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

const Language& python();

const syntax::Syntax& python_syntax();
const chance::Dialect& python_chance();
const mend::Repairs& python_repairs();
const repair::Idioms& python_idioms();
const Harness& python_harness();
const probe::Probe& python_probe();
const Frameworks& python_frameworks();
std::vector<const Linter*> python_linters();

/// From Python's report of a syntax error in the main file.
Build explain_python_syntax(std::string_view report, const Sources& sources);

/// From Python's report of an uncaught exception.
Crash explain_python_crash(std::string_view report, const Sources& sources);

}  // namespace grader::languages
