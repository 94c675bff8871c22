#pragma once

#include "grader/language/language.hpp"

namespace grader::language {

/// Nothing if mcs blamed no source file.
std::optional<Build> explain_mcs_errors(std::string_view output, const Sources& sources);

Crash explain_mono_exception(std::string_view report, const Sources& sources);

}  // namespace grader::language
