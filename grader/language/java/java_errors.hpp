#pragma once

#include "grader/language/java/units.hpp"

namespace grader::language {

/// Nothing if javac blamed no source file.
std::optional<Build> explain_javac_errors(std::string_view output, const Sources& sources,
                                          const std::vector<JavaUnit>& units);

Crash explain_java_exception(std::string_view report, const Sources& sources,
                             const std::vector<JavaUnit>& units);

}  // namespace grader::language
