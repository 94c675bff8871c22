#pragma once

#include <deque>

#include "grader/marking/judging.hpp"
#include "grader/marking/repair/effort.hpp"
#include "grader/program/repair/change.hpp"

namespace grader::marking {

using Places = std::vector<std::size_t>;  ///< In the rubric's criteria.

/// The answer with these changes, which are all to its own text.
program::Variant with_changes(const program::Variant& answer, const repair::Changes& changes);

/// Judges criteria out of their order on copies of one answer, and counts what that takes.
class Bench {
public:
    Bench(const rubric::Rubric& its_rubric, check::Answer& its_answer, const Findings& its_findings,
          Effort its_effort);

    const rubric::Rubric& rubric;
    check::Answer& answer;
    const Findings& findings;  ///< Of that answer.
    Effort effort;
    /// Checks build their own copy of the code, to probe it or to choose its draws.
    bool is_rewritten = false;

    check::Answer copy(program::Variant variant) const;
    /// The answer with these changes. The last such copy is kept, with all that it has been put
    /// through, so that a repair is run only once.
    check::Answer& repaired(const repair::Changes& changes);
    void keep(std::unique_ptr<check::Answer> confirmed) { repaired_ = std::move(confirmed); }
    /// The rubric's references.
    std::deque<check::Answer>& models();

    /// Nothing is forgiven, and a tool that fails on a copy makes it unsure.
    const check::Finding& judge(std::size_t criterion, check::Answer& copy);
    /// Whether a copy loses a mark that the answer earned.
    bool spoils_a_mark(check::Answer& copy);
    /// The same, by no more than `most` of those that hold a conversation.
    bool spoils_a_conversation(check::Answer& copy, std::size_t most);

private:
    check::Finding judge_afresh(std::size_t criterion, check::Answer& copy);
    bool spoils(check::Answer& copy, const Places& some);

    std::unique_ptr<check::Answer> repaired_;
    std::deque<check::Answer> models_;
    Places spoilt_;  ///< Marks that tries have lost, which will likely catch the next too.
};

}  // namespace grader::marking
