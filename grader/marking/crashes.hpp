#pragma once

#include <list>

#include "grader/marking/judging.hpp"

namespace grader::marking {

/// Judges an answer's criteria, and under `mend` gives back the marks that a crash only hid: those
/// whose output came before it, and those that are earned with the crashing line left out.
class PastCrashes {
public:
    PastCrashes(const rubric::Rubric& rubric, check::Answer& answer);

    /// As `marking::judge`.
    void judge(const rubric::Criterion& criterion);
    /// Enters the lines that were left out in the ledger. One that cost no mark costs the first
    /// that it hid.
    void settle();

private:
    /// A copy that lacks the line of one more crash than the copy that it was made of.
    struct Rest {
        const check::Answer* made_of = nullptr;
        check::Finding crash;
        std::optional<check::Correction> correction;
        std::optional<check::Answer> copy;
        std::optional<std::size_t> first_freed;
    };

    check::Finding judge_copy(const rubric::Criterion& criterion, check::Answer& copy) const;
    Rest& without(const check::Answer& program, const check::Finding& crash);
    std::optional<check::Finding> by_earlier_output(const rubric::Criterion& criterion);
    std::optional<check::Finding> by_leaving_out(const rubric::Criterion& criterion);

    check::Answer& answer_;
    bool is_on_;
    check::Answer lenient_;
    std::list<Rest> rests_;
};

/// Judges every criterion in that way, and returns the ledger's findings.
Findings judge_every(const rubric::Rubric& rubric, check::Answer& answer);

}  // namespace grader::marking
