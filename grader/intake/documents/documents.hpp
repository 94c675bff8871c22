#pragma once

#include <optional>
#include <string>

#include "grader/base/file.hpp"

namespace grader::intake {

/// A Jupyter notebook's code cells as one source file; nothing if it is not a notebook.
std::optional<File> notebook_code(const File& notebook);

/// The text that a student typed or pasted into a platform's editor, with its indentation.
std::string text_of_html(const std::string& html);

}  // namespace grader::intake
