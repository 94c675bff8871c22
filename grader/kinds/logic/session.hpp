#pragma once

#include "grader/check/check.hpp"

namespace grader::check::logic {

/// A clause that the Prolog system left out, or some other line worth pointing at.
struct Place {
    std::string file;
    int line = 0;
    std::string error;

    bool operator==(const Place&) const = default;
};

/// What one run of the Prolog harness reported.
struct Session {
    std::vector<Strings> records;
    std::vector<Place> faulty;
    Strings loaded;
    /// Set if it was stopped by one of the sandbox's limits before it had finished.
    std::optional<Finding> stopped;
};

/// What every check on logic programs finds, if the answer is not Prolog.
std::optional<Finding> not_prolog(Answer& answer);

/// Loads `file` and runs one of the harness's goals. Notes the clauses that were left out.
Session run_session(Answer& answer, const std::string& file, const std::string& goal,
                    const Strings& job, const Setup& setup);

/// A field of a record; empty if the record is too short.
const std::string& field(const Strings& record, std::size_t index);
int number_field(const Strings& record, std::size_t index);
/// The file, line and perhaps error that start at `index`.
Place place_field(const Strings& record, std::size_t index);

/// Evidence that points at a line. If Prolog could not read the line, it says that too.
Evidence evidence_at(const Answer& answer, const Place& place, std::string message);

/// The key `inferences:`.
long read_inferences(yaml::Fields& fields);

}  // namespace grader::check::logic
