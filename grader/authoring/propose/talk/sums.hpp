#pragma once

#include "grader/authoring/propose/talk/talk.hpp"

namespace grader::authoring::proposing {

/// Fills in `talk.sums` with those formulas that explain what the scenes show, and that those rest
/// on. There are none for a program that has rounds or draws.
void fit_sums(Talk& talk, const Formulas& formulas);

/// What was typed for each input.
using Typing = std::vector<std::string>;

/// Not a number if it cannot be worked out. A test gives 1 or 0.
double value_of(const Talk& talk, const Term& term, const Typing& typing);

/// As a rubric writes it, with the names of the other sums.
std::string formula_of(const Talk& talk, const Talk::Sum& sum);

/// The sum that a term is; null if it is only a part of one.
const Talk::Sum* sum_at(const Talk& talk, const Term& term);

/// The choice that a test such as `day == "tue"` asks for, with its input; null if it is no such
/// test, or if that cannot be typed.
std::pair<const Input*, const Input::Choice*> choice_in(const Talk& talk, const Term& test);

}  // namespace grader::authoring::proposing
