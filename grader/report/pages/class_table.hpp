#pragma once

#include <string>

#include "grader/report/pages/class_facts.hpp"
#include "grader/report/pages/overview.hpp"

namespace grader::report {

/// The students' table. class.js sorts it, and draws the heat map for the rows on show.
std::string draw_class_table(const ClassFacts& facts, const StudentLinks& links);

}  // namespace grader::report
