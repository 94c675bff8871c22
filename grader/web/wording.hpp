#pragma once

#include <string>

#include "grader/base/disk.hpp"

namespace grader::web {

/// A message that was written for the command line, with the desk's labels in place of its flags.
std::string in_desk_words(std::string message);

/// "3 Mar 2030".
std::string date_of(const fs::path& file);

}  // namespace grader::web
