#pragma once

#include <string>

#include "grader/base/file.hpp"

namespace grader::gradebook {

/// A zip of the files, with UTF-8 names. The same files give the same bytes.
std::string zip_of(const Files& files);

}  // namespace grader::gradebook
