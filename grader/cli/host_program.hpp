#pragma once

#include <utility>

#include "grader/base/text.hpp"

namespace grader::cli {

/// What a trusted program of this machine printed, and its complaint if it printed nothing.
std::pair<std::string, std::string> ask_program(const Strings& words);

}  // namespace grader::cli
