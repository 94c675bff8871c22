#pragma once

#include <cstdio>

#include "grader/similarity/comparison.hpp"

namespace grader::similarity {

/// Both write a pair at a time, so a long list is never held twice. `with_lines` adds the matches.
void write_table(std::FILE* out, const Comparison& comparison, bool with_lines);
void write_json(std::FILE* out, const Comparison& comparison, bool with_lines);

}  // namespace grader::similarity
