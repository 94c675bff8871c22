#pragma once

#include "grader/kinds/game/observations.hpp"
#include "grader/kinds/game/observe/parts.hpp"

namespace grader::check::game {

/// Asks every question that a judge has of the source, in all of its files.
Code read_code(Answer& answer, const Parts& parts, const Model& model);

/// Whether it has both selection and a variable. True if the source cannot be read.
bool has_logic(const Parts& parts);

/// The part of `read_code` that is about the game's variables, and the moves that change them.
void read_state(Code& code, const Context& context, const Parts& parts, const Model& model);

/// The value at the end of `a = b = 1`, if it is a plain one; null for `a += 1` or `a = 1 - a`.
syntax::Node plain_value_of(const syntax::Node& assignment);

Code::Subprogram read_subprogram(const Parts& parts, const FoundSubprogram& found);

/// The places where a condition is the bare name of a test that nothing calls.
std::vector<syntax::Node> tests_named_only(const SourceFile& file, const Parts& parts);

/// Short strings that are not just printed, so may be what the input is compared with.
Strings compared_strings(const Parts& parts);

}  // namespace grader::check::game
