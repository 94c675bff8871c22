#pragma once

#include "grader/marking/judging.hpp"

namespace grader::marking {

/// What the search for repairs found for one criterion.
struct Traced {
    double share = 0;    ///< Of its marks, under `partial`.
    std::string lesson;  ///< The kind of mistake, if its evidence has repairs.
};

/// Looks for repairs of what an answer lost, and adds them to the findings' evidence. Under `mend`,
/// each then costs one criterion. An answer that lost nothing costs nothing here.
std::vector<Traced> trace_faults(const rubric::Rubric& rubric, check::Answer& answer,
                                 Findings& findings);

/// Gives the verdicts their part marks, and their faults the lines that were found.
void add_traces(const rubric::Rubric& rubric, const std::vector<Traced>& traces,
                std::vector<CriterionResult>& results);

}  // namespace grader::marking
