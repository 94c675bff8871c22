#pragma once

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

/// The answer's main file and then those that it uses, each outlined once. There are none for a
/// language without a grammar, or if one is unwieldy.
const std::vector<SourceFile>& source_files(Answer& answer);

/// Whether running the program may run a subprogram of one of those files. Null is the top level.
bool is_run(Answer& answer, const SourceFile& file, const syntax::Subprogram* subprogram);

}  // namespace grader::check
