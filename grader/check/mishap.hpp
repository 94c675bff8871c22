#pragma once

#include <optional>

#include "grader/check/finding.hpp"
#include "grader/languages/language.hpp"

namespace grader::check {

/// A signal or a broken limit, in a beginner's words. Nothing if the program waits or has exited.
std::optional<Finding> describe_ending(const sandbox::Turn& turn, const sandbox::Limits& limits);

/// What a check that must run a program finds, if it was not built.
std::optional<Finding> obstacle_in(const languages::Build& built);

/// An uncaught exception is a no, unless it comes of something that this machine lacks. Its fault
/// is forgivable if it was traced to a line, and does not mean "not written yet".
Finding describe_crash(languages::Crash crash);

}  // namespace grader::check
