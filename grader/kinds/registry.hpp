#pragma once

#include "grader/check/check.hpp"

namespace grader::check {

/// Reads the one kind of evidence among `fields`, with the keys that may stand beside any kind.
/// After a fault the result may be null; the document then refuses to load.
CheckPointer read_check(yaml::Fields& fields, const Scope& scope);
CheckPointer read_check(const yaml::Value& map, const Scope& scope);

/// Reads the top-level keys that kinds of evidence own, once the rest of `context` is filled.
void read_shared_keys(yaml::Fields& rubric, Context& context);

}  // namespace grader::check
