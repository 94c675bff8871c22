#pragma once

#include "grader/kinds/scenario/run.hpp"

namespace grader::check::scenario {

/// Finds what a rubric's names stand for in one answer. Where a name does not say, it runs a
/// scenario with each option, and keeps those that its checks confirm for all the other scenarios.
class Search {
public:
    Search(Answer& answer, const Plan& plan);

    Bench& bench() { return bench_; }
    Lister lister() const { return {bench_, plan_, settled_}; }

    /// The run that does the program most justice. Its finding allows for every guess in it.
    Run best_run(const Scenario& scenario, const Steps& steps, const Allowances& allowances = {});

    /// Tries the first form of every scenario, once.
    void survey();
    const Settled& settled() const { return settled_; }
    /// How a method showed that it had done its work, if it has been seen to.
    const std::map<std::string, std::string>& usual_manners() const { return usual_manners_; }
    /// For the student: the other names and orders that were accepted.
    Strings notes() const;

private:
    Run search(const Scenario& scenario, const Steps& steps, const Allowances& allowances);
    void learn(const Run& run);
    /// Of each scenario's first form, whether it passes.
    std::vector<bool> passes();
    void try_rival(const Question& question, const Option& rival);

    const Plan& plan_;
    Bench bench_;
    Settled settled_;
    std::map<std::string, std::string> usual_manners_;
    Strings notes_;
    /// Other orders for a constructor, which were not tried because the first seemed to work.
    std::vector<std::pair<Question, Option>> rivals_;
    bool is_surveyed_ = false;
    /// Each with the number of choices that were settled when it was made.
    std::map<const Steps*, std::pair<Run, std::size_t>> runs_;
};

}  // namespace grader::check::scenario
