#pragma once

#include "grader/marking/repair/goal.hpp"

namespace grader::marking {

/// How near one failing piece of code is to being right.
struct Standing {
    std::string subject;    ///< "`search`", or "your program".
    Places criteria;        ///< That test it.
    std::size_t fixes = 0;  ///< That make it pass; 0 if none were found.
    std::optional<Tally> tally;
    std::size_t steps_present = 0;
    std::size_t steps = 0;       ///< Of the nearest right answer; 0 without a reference.
    std::size_t lines_lent = 0;  ///< Fixes that add a line of a reference's, and so cost double.
};

/// Of code that a goal's search has or has not repaired. Only steps that the student wrote count.
Standing standing_of(Bench& bench, Goal& goal, std::size_t fixes);

struct PartMark {
    double share = 0;
    std::string working;
};

/// The rule for one piece of code, as a share of all the marks that test it.
PartMark share_for(const Standing& standing);

/// For one lost criterion, from the standings of all that failed.
PartMark part_mark(const rubric::Rubric& rubric, const Findings& findings, std::size_t criterion,
                   const std::vector<Standing>& standings);

}  // namespace grader::marking
