#pragma once

#include <map>
#include <optional>

#include "grader/check/finding.hpp"

namespace grader::check {

/// For a loss, by its place in a list, the criterion that it is charged to.
using Charges = std::map<std::size_t, std::size_t>;

/// What an answer's faults have cost, so that each costs once.
struct Ledger {
    Findings findings;   ///< One for each criterion judged so far, in the rubric's order.
    Findings corrected;  ///< The losses of its corrections.

    /// A finding under `once: NAME`. A no becomes a yes if each of its faults has already cost a
    /// mark under that name.
    Finding under_once(const std::string& name, Finding finding) const;

    /// Charges each corrected fault to its criterion, if that mark was earned. Returns the notes
    /// that tell of the others.
    Strings enter(const Findings& losses, const Charges& charges);

    /// The loss for which this function was left out, if it was.
    std::optional<Finding> left_out(const std::string& function) const;
};

/// Whether two marks were missed for one reason, which feedback then gives once.
bool have_one_cause(const Finding& one, const Finding& other);

}  // namespace grader::check
