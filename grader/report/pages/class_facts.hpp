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
    /// If it is a kind of fault, in whatever criteria: its name. `criterion` is then the example's.
    std::string lesson;
};

struct ClassFacts {
    Scheme scheme;
    std::vector<Scheme::Criterion> criteria;  ///< Of all sections, in order.
    std::vector<std::string> section_titles;  ///< For each criterion.
    std::vector<store::StudentSummary> students;
    /// The final marks that have nothing pending, lowest first. While there are none, and
    /// `provisional` is set, the marks so far of those who have any criterion decided.
    std::vector<double> final_marks;
    bool provisional = false;
    std::vector<Mistake> mistakes;  ///< The commonest first.
};

ClassFacts gather_facts(const store::Record& record);

/// Whether the student has a mark with at least one criterion out of review.
bool has_any_verdict(const store::StudentSummary& student);

/// The marks that wait for review, in the whole class.
double pending_marks(const std::vector<store::StudentSummary>& students);

}  // namespace grader::report
