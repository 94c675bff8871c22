#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

/// From what `node --check` said of a file. Nothing if that names no syntax error.
std::optional<Build> explain_node_syntax(std::string_view report, const File& file,
                                         const Sources& sources);

Crash explain_node_crash(std::string_view report, const Sources& sources);

}  // namespace grader::languages
