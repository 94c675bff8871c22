#pragma once

#include <string>
#include <vector>

#include "grader/store/record.hpp"

namespace grader::report {

/// A criterion that students lost, not counting losses that an earlier fault caused.
struct Mistake {
    std::size_t criterion = 0;          ///< Its place in `ClassFacts::criteria`.
    std::vector<std::size_t> students;  ///< Places in `ClassFacts::students`.
    std::size_t example = 0;            ///< The student who shows it most plainly.
};

struct ClassFacts {
    Scheme scheme;
    std::vector<Scheme::Criterion> criteria;  ///< Of all sections, in order.
    std::vector<std::string> section_titles;  ///< For each criterion.
    std::vector<store::StudentSummary> students;
    std::vector<double> totals;     ///< Of those who have one, lowest first.
    std::vector<Mistake> mistakes;  ///< The commonest first.
};

ClassFacts gather_facts(const store::Record& record);

/// The marks that wait for review, in the whole class.
double pending_marks(const std::vector<store::StudentSummary>& students);

}  // namespace grader::report
