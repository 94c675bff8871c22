#pragma once

#include "grader/kinds/scenario/search.hpp"

namespace grader::check::scenario {

/// Judges one answer's scenarios, so that a fault costs only the scenario that is about it.
class Judge {
public:
    static Judge& of(Answer& answer);
    Judge(Answer& answer, const Plan& plan) : plan_(plan), search_(answer, plan) {}

    Finding finding_on(const Scenario& scenario);
    Search& search() { return search_; }

private:
    /// The shortest run that fails, or else one that passes. Null while it is being worked out.
    const Run* verdict_on(const Scenario& scenario);
    Run worst_run(const Scenario& scenario, const Allowances& allowances);
    std::optional<Run> zero_let_through(const std::vector<Run>& runs);
    std::optional<Finding> passed_by_stub(const Scenario& scenario, const Run& run);
    /// Those of the members that a failed run leant on whose own scenarios fail too.
    Strings broken_helpers(const Scenario& scenario, const Run& run);

    const Plan& plan_;
    Search search_;
    std::map<const Scenario*, std::optional<Run>> verdicts_;
};

}  // namespace grader::check::scenario
