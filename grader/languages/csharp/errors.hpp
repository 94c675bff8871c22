#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

/// Nothing if mcs blamed no source file.
std::optional<Build> explain_mcs_errors(std::string_view output, const Sources& sources);

/// The same for the .NET SDK's compiler. One that is not current may lack the student's syntax.
std::optional<Build> explain_csc_errors(std::string_view output, const Sources& sources,
                                        bool is_current);

/// Visual Studio adds `using` lines for parts of .NET that the program never touches. This blanks
/// those that the compiler could not find, and says whether there were any.
bool drop_absent_usings(std::string_view output, Files& files);

Crash explain_mono_exception(std::string_view report, const Sources& sources);
Crash explain_dotnet_exception(std::string_view report, const Sources& sources);

}  // namespace grader::languages
