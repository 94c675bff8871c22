#pragma once

#include "grader/program/probe/instrument.hpp"

namespace grader::probe {

Instrumented instrument_python(const languages::Sources& sources, const syntax::Outline& outline,
                               const Plan& plan);
Instrumented instrument_compiled(const languages::Sources& sources, const std::string& language,
                                 const syntax::Outline& outline, const Plan& plan);

/// A call of `subprogram` that hands it the slots, if what it needs can be told.
std::optional<std::string> call_text(const syntax::Subprogram& subprogram,
                                     const syntax::Outline& outline, const Plan& plan);

}  // namespace grader::probe
