#pragma once

#include <memory>

#include "grader/check/answer.hpp"

namespace grader::authoring::proposing {

/// How a model answer works something out, as a tree. A null one is not known.
struct Term {
    using Pointer = std::shared_ptr<const Term>;

    /// `number`, `text`, `input`, or `named` for a variable, whose one part is its value; `if`,
    /// with a test and two values; or else a sign or a function, as a rubric's formulas spell it.
    std::string kind;
    std::vector<Pointer> parts;
    std::string text;  ///< Also the variable's name.
    double number = 0;
};

/// What the main program works out from its inputs, in order: each value of each variable, and
/// each sum that it only prints. A loop is read as if it ran once, so these may be wrong.
struct Formulas {
    std::vector<Term::Pointer> results;
    Strings inputs;  ///< Their variables, as they are first read.
};

Formulas read_formulas(const check::Answer& model);

}  // namespace grader::authoring::proposing
