#pragma once

#include "grader/check/check.hpp"

namespace grader::check::logic {

/// `query:` asks a logic program one query, and compares all its answers.
CheckPointer read_query(yaml::Fields& fields, const Scope& scope);

/// `predicate:` looks at the facts and rules of one predicate.
CheckPointer read_predicate(yaml::Fields& fields, const Scope& scope);

/// `commentary:` looks for an explanation or an execution example, in comments and text files.
CheckPointer read_commentary(yaml::Fields& fields, const Scope& scope);

/// `search:` judges one thing about one of the searches that `state_space:` names.
CheckPointer read_search(yaml::Fields& fields, const Scope& scope);

/// The top-level key `state_space:`.
void read_state_space(const yaml::Value& value, Context& context);

}  // namespace grader::check::logic
