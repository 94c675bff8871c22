#pragma once

#include <optional>

#include "grader/program/chance/sites.hpp"
#include "grader/program/chance/wish.hpp"

namespace grader::chance {

/// The places where a program gets the values that its sheet leaves to chance.
struct Secrets {
    std::vector<Site> sites;
    bool are_literals = false;  ///< The value is written in, and nothing is drawn.
    /// With no sites: whether it may have a secret that was not found. One that tests nothing that
    /// is typed, and draws nothing, has none.
    bool may_be_hidden = false;
    /// A secret is tested for being, or for lying either side of, what is typed.
    bool is_matched = false;
    bool meets_input = false;  ///< At least something that is worked out from a draw is tested so.
};

/// The draws that are tested against what is typed, or all of them if none is. Failing those, the
/// one variable that is tested as a secret is, however it gets its value.
Secrets find_secrets(const Outlines& files, const Dialect& dialect, const Flow& flow,
                     Sought sought);

/// The code that makes a site give the same values in every run, with its file's index.
std::optional<std::pair<std::size_t, syntax::Node>> fixed_seed(const Outlines& files,
                                                               const Dialect& dialect,
                                                               const Site& site);

/// Whether code that can run draws or shuffles at all.
bool uses_chance(const Outlines& files, const Dialect& dialect);

}  // namespace grader::chance
