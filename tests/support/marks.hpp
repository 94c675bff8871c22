#pragma once

#include <map>

#include "grader/base/file.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {

/// One student of a `results.json`.
struct Marks {
    std::string status;
    std::map<std::string, std::string> messages;  ///< By criterion.
    /// The criteria that were not earned, in order, with `?` after those for review: "a c?".
    std::string missed;
    std::map<std::string, std::pair<double, double>> sections;  ///< Earned and pending.
};

/// Runs `grader mark`, which must succeed, and reads the results by student.
std::map<std::string, Marks> mark_folder(const Workspace& workspace, const std::string& rubric,
                                         const std::string& folder);

/// Marks one file, by a rubric whose one section holds these criteria, each worth a mark.
/// `criteria` has a YAML flow map on each line, without `marks`; `top` holds top-level keys.
Marks mark_by_criteria(const Workspace& workspace, const File& answer, const Strings& criteria,
                       const std::string& top = "");

}  // namespace grader::test
