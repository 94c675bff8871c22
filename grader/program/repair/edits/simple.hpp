#pragma once

#include <optional>

#include "grader/syntax/tree.hpp"

// The plainest slips. `verify --mutants` makes them, and the search for a repair undoes them.
namespace grader::repair {

/// The operators that are most easily written in place of this one.
Strings nearest_signs(std::string_view written);

/// The other truth value, or the next number.
std::optional<std::string> other_constant(const syntax::Node& node);

/// Whether a statement can be left out, whatever stands around it.
bool can_be_dropped(const syntax::Node& node);

}  // namespace grader::repair
