#pragma once

#include <optional>

#include "grader/check/finding.hpp"
#include "grader/sandbox/run.hpp"

namespace grader::check {

/// A signal or a broken limit, in a beginner's words. Nothing if the program waits or has exited.
std::optional<Finding> describe_ending(const sandbox::Turn& turn, const sandbox::Limits& limits);

}  // namespace grader::check
