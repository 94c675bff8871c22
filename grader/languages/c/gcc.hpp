#pragma once

#include "grader/languages/common/tools.hpp"

namespace grader::languages {

/// Builds C or C++, as `language` says, with gcc or g++.
Build build_with_gcc(sandbox::Sandbox& sandbox, const Language& language, const Tool& compiler,
                     const Sources& sources, const Strings& flags);

}  // namespace grader::languages
