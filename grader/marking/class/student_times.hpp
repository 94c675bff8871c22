#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/intake/roster.hpp"
#include "grader/store/class_rules.hpp"

namespace grader::marking {

std::optional<store::Time> time_of(std::optional<intake::Moment> moment);
std::optional<store::Time> parse_time(const std::string& text);

/// A CSV of students and their own deadlines, or how much longer they have; of two dates in a row,
/// the later. The keys are ids where `people` has the student, and else the file's own words.
/// Throws InputError.
std::map<std::string, store::Extension> read_extensions(const fs::path& path,
                                                        const std::vector<intake::Person>& people);

/// The same for a CSV of students and hand-in times.
std::map<std::string, store::Time> read_times(const fs::path& path,
                                              const std::vector<intake::Person>& people);

}  // namespace grader::marking
