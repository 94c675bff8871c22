#pragma once

#include <map>

#include "grader/languages/call/value.hpp"
#include "grader/yaml/value.hpp"

// Values as a rubric writes them: `(0|3, 0..3, "a")` stands for eight tuples.
namespace grader::check {

using Values = std::vector<languages::Value>;
using NamedValues = std::map<std::string, Values>;

constexpr std::size_t most_combinations = 10'000;

/// Every way of taking one value from each set. Throws InputError past `most_combinations`.
std::vector<Values> combinations(const std::vector<Values>& sets);

/// Each list of arguments in "(1..3, [b])". Throws InputError, with the cure, if it is malformed.
std::vector<Values> parse_arguments(std::string_view text, const NamedValues& names);

/// A YAML value: text in quotes and unknown words are strings. Never empty, even after a fault.
Values read_values(const yaml::Value& value, const NamedValues& names);

}  // namespace grader::check
