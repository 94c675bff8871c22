#pragma once

#include "grader/similarity/normal_form.hpp"

namespace grader::similarity {

/// The hash of one trait of a program. Its low bits say how much the trait counts.
using Print = std::uint32_t;

/// Sorted, and each is there once.
using Prints = std::vector<Print>;

/// What a print is worth before its rarity is known; at most 1.
float strength_of(Print print);

struct StatementPrints {
    Hash shape = 0;  ///< Its tokens, whatever its texts and numbers say.
    Hash exact = 0;  ///< With what they say.
    Prints prints;
};

/// One for each statement. No print depends on names, or on the order of statements.
std::vector<StatementPrints> prints_by_statement(const NormalForm& form);

/// The prints of the whole. One that recurs is there again under a new hash, and counts for less.
Prints prints_of(const NormalForm& form);

}  // namespace grader::similarity
