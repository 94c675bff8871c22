#pragma once

#include <optional>
#include <string>

#include "grader/base/file.hpp"

namespace grader::languages {

/// The title of the language that the file's extension names, if it is one that we cannot run.
std::optional<std::string> foreign_by_name(const File& file);

/// The same from the text, for a file whose name says nothing.
std::optional<std::string> foreign_by_content(const File& file);

}  // namespace grader::languages
