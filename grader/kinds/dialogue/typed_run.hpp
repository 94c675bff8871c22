#pragma once

#include "grader/sandbox/sandbox.hpp"

namespace grader::check {

/// A batch run's input, typed at a terminal a line at a time, as its author tried it.
struct TypedRun {
    sandbox::Turn ending;       ///< With the output and the channel of all the turns.
    std::string without_pause;  ///< The output, less a closing "Press Enter".
};

/// Takes a run on pipes. Nothing if its input is not a modest number of whole lines.
std::optional<TypedRun> run_typed(sandbox::Sandbox& sandbox, sandbox::Run run);

}  // namespace grader::check
