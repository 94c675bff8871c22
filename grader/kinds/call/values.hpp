#pragma once

#include <optional>

#include "grader/check/tolerance.hpp"
#include "grader/languages/call/harness.hpp"

namespace grader::check {

/// All but `false`, nothing, zero and what is empty.
bool is_truthy(const languages::Value& value);

/// A list equals a tuple, and 2 equals 2.0, but 1 is not `true`. Without `within`, a real number
/// may be out by a millionth of itself.
bool same_value(const languages::Value& given, const languages::Value& wanted,
                std::optional<Tolerance> within);

/// Less for the value that is the easier to work through by hand.
double size_of(const languages::Value& value);

/// As a student of that language would write it.
std::string shown(const languages::Value& value, const languages::CallTraits& traits);

/// The same for a value that is wanted: without idle digits, and with its tolerance.
std::string shown_wanted(const languages::Value& value, const languages::CallTraits& traits,
                         std::optional<Tolerance> within);

/// Its words and numbers, each on a line.
std::string words_in(const languages::Value& value);

/// With 2 for each 2.0 in it, which a parameter of a whole-number type can take.
languages::Value with_whole_numbers(languages::Value value);

}  // namespace grader::check
