#pragma once

#include "grader/base/disk.hpp"
#include "grader/base/file.hpp"
#include "grader/base/text.hpp"

namespace grader::authoring {

/// The files of a small rubric to edit, with its reference.
Files example_rubric(const std::string& id);

/// The files of a first rubric: a mark for each transcript and, with a solution, for how it
/// starts and for each of its functions that can be called with numbers. `data` files are given
/// to every run. Throws InputError if the solution does not run, or does not follow a transcript.
Files starter_from(const std::string& id, const std::string& solution, const Strings& transcripts,
                   const Strings& data);

}  // namespace grader::authoring
