#pragma once

#include "grader/check/finding.hpp"

namespace grader::check {

/// What an answer's faults have cost, so that each costs once.
struct Ledger {
    Findings findings;  ///< One for each criterion judged so far, in the rubric's order.

    /// A finding under `once: NAME`. A no becomes a yes if each of its faults has already cost a
    /// mark under that name.
    Finding under_once(const std::string& name, Finding finding) const;

    /// Charges a fault that was put right in the copy being judged: criterion `index` gets `loss`.
    /// False if that mark was not earned anyway.
    bool charge(std::size_t index, Finding loss);
};

/// Whether two marks were missed for one reason, which feedback then gives once.
bool have_one_cause(const Finding& one, const Finding& other);

}  // namespace grader::check
