#pragma once

#include "grader/program/mend/repairs.hpp"

namespace grader::languages::python_mending {

using mend::CodeLines;
using mend::Fixes;
using mend::Subject;
using syntax::Node;

/// Measures a file statement by statement, as one slip can derail the parse of all of it.
mend::Repairs::DamageMeter statement_meter(const mend::Repairs& repairs);
mend::Candidates indent_candidates(const CodeLines& listing, int faulty);

Fixes methods_never_called(const Subject& subject);
Fixes names_in_wrong_case(const Subject& subject);
Fixes calls_above_definitions(const Subject& subject);
Fixes missing_imports(const Subject& subject);
Fixes inputs_never_converted(const Subject& subject);

/// Whether a name is being given a value, defined or imported where it stands.
bool is_binding(const Node& name);

/// Whether a statement can share its line with others.
inline bool is_simple_statement(const Node& statement) {
    return statement && !statement.type().ends_with("definition") &&
           statement.find({"block"}).empty();
}

}  // namespace grader::languages::python_mending
