#pragma once

#include "grader/languages/common/explain.hpp"
#include "grader/languages/common/tools.hpp"

namespace grader::languages {

/// Builds C or C++, as `language` says, with gcc or g++.
Build build_with_gcc(sandbox::Sandbox& sandbox, const Language& language, const Tool& compiler,
                     const Sources& sources, const Strings& flags);

/// The errors of gcc and of its linker, each placed in the student's own files where it can be.
std::vector<Diagnostic> read_gcc_errors(std::string_view output, const Sources& sources);

/// What else bears on whose fault an error is.
struct GccContext {
    bool standard_is_set = false;  ///< The rubric chose the version of the language.
    bool uses_windows = false;
};

Build explain_gcc_errors(const std::vector<Diagnostic>& errors, const Sources& sources,
                         GccContext context);

/// From the terminate handler's report.
Crash explain_cpp_exception(std::string_view report, const Sources& sources);

}  // namespace grader::languages
