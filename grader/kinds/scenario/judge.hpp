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
    /// The same for members that the program's own methods call.
    Strings broken_within(const Scenario& scenario, const Run& run);
    const Run* verdict_at_home(const std::string& member);
    bool comes_before(const Scenario& one, const Scenario& other) const;
    void allow_for(const Scenario& scenario, const Run& run, const Strings& broken,
                   Allowances& allowances);
    /// Runs it again with each allowance that applies. Gives the helpers that may still spoil it.
    Strings work_around(const Scenario& scenario, Run& run, Allowances& allowances);
    /// Runs it again with the reference's work in place of those, and keeps a run that can tell.
    void stand_in_for(const Scenario& scenario, Run& run, Strings& broken, Allowances allowances);

    const Plan& plan_;
    Search search_;
    std::map<const Scenario*, std::optional<Run>> verdicts_;
};

}  // namespace grader::check::scenario
