#pragma once

#include "grader/check/check.hpp"
#include "grader/languages/queries.hpp"

namespace grader::check::logic {

using languages::GoalRun;
using languages::Place;
using languages::Queries;

/// What one examination of a program reported.
struct Session : languages::QueryReport {
    std::string file;
    std::optional<Finding> stopped;  ///< Set unless it finished.
};

/// A check that needs a language with queries.
class LogicCheck : public Check {
public:
    Finding judge(Answer& answer) const final;

private:
    virtual Finding judge_program(Answer& answer) const = 0;
};

/// Loads `file` and puts the request to it. Notes the clauses that were left out.
Session run_session(Answer& answer, const std::string& file, const Queries::Request& request,
                    const Setup& setup);

/// Evidence that points at a line. If its clause was left out, it says that too.
Evidence evidence_at(const Answer& answer, const Place& place, std::string message);
/// The same at the first of `places`, if there is one.
Evidence evidence_at_first(const Answer& answer, const std::vector<Place>& places,
                           std::string message);

/// A no that a session's run has shown.
inline Finding refuted(Evidence evidence) {
    return Finding::no(Proof::run(Driven::as_meant), std::move(evidence));
}

/// The key `inferences:`.
long read_inferences(yaml::Fields& fields);

}  // namespace grader::check::logic
