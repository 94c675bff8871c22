#pragma once

#include <string>
#include <string_view>

namespace grader::text {

/// A program's output as valid text, without colour codes or other terminal commands.
std::string plain_text(std::string_view output);

}  // namespace grader::text
