#pragma once

#include "grader/languages/language.hpp"

namespace grader::test {

/// Builds a program of one file, and returns its run under short limits.
sandbox::Run run_of(const languages::Language& language, sandbox::Sandbox& box, const File& file);

/// Keeps a program out of the build cache.
std::string unseen_text();

sandbox::Run started_cold(sandbox::Run run);

/// All that a run says and does, given two lines and then the end of its input.
std::string story_of(sandbox::Sandbox& box, const sandbox::Run& run);

}  // namespace grader::test
