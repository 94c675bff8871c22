#pragma once

#include "grader/languages/java/units.hpp"

namespace grader::languages {

/// Nothing if javac blamed no source file.
std::optional<Build> explain_javac_errors(std::string_view output, const Sources& sources,
                                          const std::vector<JavaUnit>& units);

Crash explain_java_exception(std::string_view report, const Sources& sources,
                             const std::vector<JavaUnit>& units);

}  // namespace grader::languages
