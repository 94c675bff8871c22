#pragma once

#include "grader/rubric/rubric.hpp"

namespace grader::rubric {

/// A name that can stand in a command, a file name and a CSV header.
std::string read_id(const yaml::Value& value);

/// Fills the scheme's sections and the criteria. `common_basis` stands for the top-level keys.
/// False if some marks could not be read, so that their sum means nothing.
bool read_sections(const yaml::Value& list, const check::Scope& scope,
                   const std::string& common_basis, Rubric& rubric);

}  // namespace grader::rubric
