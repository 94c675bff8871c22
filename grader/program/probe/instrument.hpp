#pragma once

#include "grader/languages/language.hpp"
#include "grader/program/probe/slots.hpp"

namespace grader::probe {

/// What a probe is to look at in a program's main file.
struct Plan {
    std::vector<Slot> slots;
    std::vector<const syntax::Subprogram*> subprograms;  ///< Their calls and results are reported.
    bool with_calls = true;  ///< Whether the probe is to be able to call them as well.
};

struct Instrumented {
    languages::Sources sources;
    Strings callable;  ///< The subprograms that an Order can call.
};

/// A copy that obeys an Order and reports Events, and otherwise behaves as the original does.
/// Every line keeps its number. Python is watched as it runs; other languages are rewritten.
Instrumented instrument(const languages::Sources& sources, const std::string& language,
                        const syntax::Outline& outline, const Plan& plan);

}  // namespace grader::probe
