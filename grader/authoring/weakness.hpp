#pragma once

#include "grader/authoring/progress.hpp"
#include "grader/base/text.hpp"
#include "grader/marking/marker.hpp"

namespace grader::authoring {

/// A `FILE:LINE:COLUMN: warning` for each criterion that a program which does nothing earns.
Strings earned_for_nothing(const marking::Marker& marker);

struct MutantReport {
    std::size_t possible = 0;
    std::size_t tried = 0;
    std::size_t unbuilt = 0;  ///< Of those tried; they say nothing of the rubric.
    Strings survivors;        ///< `FILE:LINE:COLUMN: what was changed`
};

/// Puts faults into the first reference, one at a time and `most` in all, and finds those that
/// cost none of the marks that it earns. Throws InputError if there is no such reference.
MutantReport try_mutants(const rubric::Rubric& rubric, std::size_t most, int workers,
                         const Progress& progress = {});

}  // namespace grader::authoring
