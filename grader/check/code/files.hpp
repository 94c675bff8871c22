#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grader/check/answer.hpp"
#include "grader/syntax/outline.hpp"

namespace grader::check {

struct SourceFile {
    std::string path;
    syntax::Outline outline;

    /// A message with the line on which a node starts.
    Evidence evidence(std::string_view message, const syntax::Node& node) const;
};

/// The answer's main file and then those that it uses, outlined once and linked. There are none
/// for a language without a grammar, or if one is unwieldy.
const std::vector<SourceFile>& source_files(const Answer& answer);

/// A no for code that is not in those files. Only a question put by `in_every_file` may give one.
/// Criteria that lack the same `what` share a fault.
Finding absent(Evidence evidence, const std::string& what = "");

/// Puts a question to the program. If that finds code absent, it also puts it to each of the
/// answer's other files, and cannot tell if one of them passes or cannot be read.
Finding in_every_file(Answer& answer, const std::function<Finding(Answer&)>& question);

}  // namespace grader::check
