#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grader/marking/class/class_run.hpp"

namespace grader::marking {

/// A student whom another rubric would mark otherwise. Decisions count on both sides.
struct Shift {
    store::StudentSummary before;
    store::StudentSummary after;
    Strings gained;  ///< The ids of criteria.
    Strings lost;
    Strings doubted;  ///< They would newly go to review.
    std::string why;  ///< The message of the first that is lost, or else doubted.

    /// Above 0 if they would have more marks. Below 0 if they would have fewer, or could no
    /// longer reach as many.
    double gain() const;
};

struct Rehearsal {
    bool is_same_rubric = false;  ///< As the class's own, so that nothing was run.
    Progress progress;
    std::vector<Shift> shifts;  ///< The greatest loss first.
};

/// Marks a copy of a results folder's record by another rubric, just as marking again would, and
/// leaves the folder alone. `show` gets what is known so far, and ends the run by returning false.
/// Throws as `mark_class` does.
Rehearsal rehearse(const fs::path& rubric, const fs::path& results,
                   const std::function<bool(const Rehearsal&)>& show);

}  // namespace grader::marking
