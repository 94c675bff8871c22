#pragma once

#include <string>

#include "grader/report/pages/class_facts.hpp"

namespace grader::report {

/// A student's page is at `before + file_stem + after`.
struct StudentLinks {
    std::string before;
    std::string after;

    std::string to(const store::StudentSummary& student) const {
        return before + student.file_stem + after;
    }
};

/// The class's pictures and its table, for class.css and class.js.
std::string draw_overview(const store::Record& record, const ClassFacts& facts,
                          const StudentLinks& links);

}  // namespace grader::report
