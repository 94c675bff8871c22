#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

const Language& javascript();

const syntax::Syntax& javascript_syntax();
const chance::Dialect& javascript_chance();
const Harness& javascript_harness();
const probe::Probe& javascript_probe();
const mend::Repairs& javascript_repairs();
const repair::Idioms& javascript_idioms();

/// The launcher loads a helper of this name before the program.
File javascript_wrapper(const std::string& asset_name);

/// From what `node --check` said of a file. Nothing if that names no syntax error.
std::optional<Build> explain_node_syntax(std::string_view report, const File& file,
                                         const Sources& sources);

Crash explain_node_crash(std::string_view report, const Sources& sources);

}  // namespace grader::languages
