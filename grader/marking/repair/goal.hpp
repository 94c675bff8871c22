#pragma once

#include <functional>

#include "grader/marking/repair/bench.hpp"
#include "grader/program/repair/switchboard.hpp"

namespace grader::marking {

/// How near a copy comes to a goal.
struct Merit {
    std::vector<double> parts;    ///< For each of the goal's tests, from 0 to 1 for a pass.
    repair::Clues clues;          ///< From the first that fails; the models are left to the search.
    std::vector<double> weights;  ///< Of the parts, unless they are equal.

    double value() const;
    bool is_full() const;
};

/// What an answer got right, of tests that one piece of code must pass.
struct Tally {
    std::size_t passed = 0;
    std::size_t tests = 0;
    std::size_t by_chance = 0;  ///< As many as one fixed result, or an argument, would pass.
    bool is_idle = false;       ///< It gives a fixed result, or knows only the listed tests.
};

/// Failing tests that one repair must make pass together.
class Goal {
public:
    /// Is told of changes that may come nearer; false stops the screening.
    using Listener = std::function<bool(std::size_t index, Merit)>;

    virtual ~Goal() = default;

    Places criteria;    ///< All that test it, whether they pass or not.
    Strings functions;  ///< That they call; none for a whole program.
    /// If not, it is searched only where the answer is nearly a reference.
    bool is_promising = true;

    /// Nothing if no repair can be looked for.
    virtual std::optional<Merit> merit_of(check::Answer& copy) = 0;
    /// How many changes are worth building together.
    virtual std::size_t batch_size() const = 0;
    virtual void screen(const program::Variant& base, repair::Switchboard& board, const Merit& now,
                        const Listener& listener) = 0;
    /// By the real checks, and on further inputs.
    virtual bool is_met_by(check::Answer& copy) = 0;
    /// Of the answer as it is. Nothing for a lone criterion, which has no tests to count.
    virtual std::optional<Tally> tally() = 0;
};

using Goals = std::vector<std::unique_ptr<Goal>>;

/// Whether a criterion asks only what functions return. Many edits can be tried on that in a run.
bool asks_for_results(const rubric::Criterion& criterion);

/// Under `partial`, sends to review what a function earns by holding the tests' answers.
void doubt_listed_answers(Bench& bench, Findings& findings);

/// One for each function that fails such tables.
Goals table_goals(Bench& bench);
/// One for all the batch runs, and one for each other criterion that ran and failed.
Goals run_goals(Bench& bench);

/// At most `most` of these, evenly spread, with the first and the last.
template <typename Item>
std::vector<Item> spread(const std::vector<Item>& all, std::size_t most) {
    if (all.size() <= most) {
        return all;
    }
    std::vector<Item> some;
    some.reserve(most);
    for (std::size_t index = 0; index < most; ++index) {
        some.push_back(all[index * (all.size() - 1) / std::max<std::size_t>(most - 1, 1)]);
    }
    return some;
}

}  // namespace grader::marking
