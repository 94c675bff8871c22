#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

const Language& javascript();

const syntax::Syntax& javascript_syntax();
const Harness& javascript_harness();
const probe::Probe& javascript_probe();
const mend::Repairs& javascript_repairs();

/// The launcher loads a helper of this name before the program.
File javascript_wrapper(const std::string& asset_name);

}  // namespace grader::languages
