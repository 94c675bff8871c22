#pragma once

#include "grader/languages/java/units.hpp"

namespace grader::languages {

/// Each names the student's own file.
std::vector<Diagnostic> read_javac_errors(std::string_view output,
                                          const std::vector<JavaUnit>& units);

/// From at least one error.
Build explain_javac_errors(const std::vector<Diagnostic>& errors, const Sources& sources);

/// Nothing if javac blamed no source file.
std::optional<Build> explain_javac_errors(std::string_view output, const Sources& sources,
                                          const std::vector<JavaUnit>& units);

Crash explain_java_exception(std::string_view report, const Sources& sources,
                             const std::vector<JavaUnit>& units);

}  // namespace grader::languages
