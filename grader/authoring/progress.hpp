#pragma once

#include <cstddef>
#include <functional>

namespace grader::authoring {

/// Is told, on any thread, before each program is tried; `total` is 0 until it is known. If it
/// returns false the trial ends early, and its report means nothing.
using Progress = std::function<bool(std::size_t done, std::size_t total)>;

}  // namespace grader::authoring
