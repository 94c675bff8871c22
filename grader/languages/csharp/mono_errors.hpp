#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

/// Nothing if mcs blamed no source file.
std::optional<Build> explain_mcs_errors(std::string_view output, const Sources& sources);

/// Visual Studio adds `using` lines for parts of .NET that the program never touches. This blanks
/// those that mcs could not find, and says whether there were any.
bool drop_absent_usings(std::string_view output, Files& files);

Crash explain_mono_exception(std::string_view report, const Sources& sources);

}  // namespace grader::languages
