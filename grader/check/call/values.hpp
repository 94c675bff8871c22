#pragma once

#include <optional>

#include "grader/language/call/value.hpp"

namespace grader::check {

/// As Python has it: all but `false`, nothing, zero and what is empty.
bool is_truthy(const language::Value& value);

/// A list equals a tuple, and 2 equals 2.0, but 1 is not `true`. Without `within`, a real number
/// may be out by a millionth of itself.
bool same_value(const language::Value& given, const language::Value& wanted,
                std::optional<double> within);

/// Less for the value that is the easier to work through by hand.
double size_of(const language::Value& value);

/// As a student of that language would write it.
std::string shown(const language::Value& value, const std::string& language_name);

}  // namespace grader::check
