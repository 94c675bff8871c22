#pragma once

#include "grader/base/text.hpp"

namespace grader::chance {

/// How a language draws at random, and how a draw is handed to its helper. steer.hpp says what
/// that must do.
struct Dialect {
    // Patterns for the library's calls, as "receiver.name".
    std::string draws;        ///< Give a random number, or numbers.
    std::string picks;        ///< Give a random item, or items, of a collection.
    std::string shuffles;     ///< Put a collection in random order.
    std::string conversions;  ///< Round a number, or change its type.
    std::string lookups;      ///< Give the item at an index.
    std::string removals;     ///< Do that, and take it out.
    std::string seeds;        ///< Given a literal, they make every run draw alike.
    std::string needs_seed;   ///< Draws that are alike in every run unless a seed is given.
    /// Patterns for the declaration of an object that draws when called, and for one that has no
    /// seed that varies.
    std::string generator;
    std::string fixed_generator;

    Strings helpers;         ///< Its sources, as assets under `grader/languages/`.
    std::string first_line;  ///< For each file that uses them.
    /// What stands for a draw, with `{site}`, `{value}` and `{sample}` in it. Each is tried until
    /// one builds. The last has no `{sample}`.
    Strings wrappers;
};

}  // namespace grader::chance
