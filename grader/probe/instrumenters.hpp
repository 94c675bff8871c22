#pragma once

#include "grader/probe/instrument.hpp"

namespace grader::probe {

Instrumented instrument_python(const language::Sources& sources, const source::Outline& outline,
                               const Plan& plan);
Instrumented instrument_compiled(const language::Sources& sources, const std::string& language,
                                 const source::Outline& outline, const Plan& plan);

/// A call of `subprogram` that hands it the slots, if what it needs can be told.
std::optional<std::string> call_text(const source::Subprogram& subprogram,
                                     const source::Outline& outline, const Plan& plan);

}  // namespace grader::probe
