#pragma once

#include "grader/language/common/tools.hpp"

namespace grader::language {

/// Builds C or C++, as `language` says, with gcc or g++.
Build build_with_gcc(sandbox::Sandbox& sandbox, const Language& language, const Tool& compiler,
                     const Sources& sources, const Strings& flags);

}  // namespace grader::language
