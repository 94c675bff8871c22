#pragma once

#include <string>
#include <string_view>

#include "grader/base/file.hpp"

namespace grader {

/// 32 hexadecimal digits that change when the bytes do.
std::string fingerprint(std::string_view bytes);

/// The same for the files' paths and contents, in order.
std::string fingerprint(const Files& files);

}  // namespace grader
