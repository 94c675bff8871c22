#pragma once

#include "grader/kinds/game/observations.hpp"
#include "grader/kinds/game/observe/parts.hpp"

namespace grader::check::game {

/// Asks every question that a judge has of the source, in all of its files.
Code read_code(Answer& answer, const Parts& parts, const Model& model);

Code::Subprogram read_subprogram(Answer& answer, const Parts& parts, const FoundSubprogram& found);

/// The places where a condition is the bare name of a test that nothing calls.
std::vector<syntax::Node> tests_named_only(const SourceFile& file, const Parts& parts);

/// Short strings that are not just printed, so may be what the input is compared with.
Strings compared_strings(const Parts& parts);

}  // namespace grader::check::game
