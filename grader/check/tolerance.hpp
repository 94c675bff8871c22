#pragma once

#include "grader/yaml/value.hpp"

namespace grader::check {

/// `within:` how far a number may be from the one that is wanted, such as `0.05` or `0.5%`.
struct Tolerance {
    double amount = 0;
    bool is_percentage = false;

    /// Nothing if the value is absent, or after a fault.
    static std::optional<Tolerance> read(const yaml::Value& value);

    /// The greatest distance from `wanted` that is allowed.
    double around(double wanted) const;
    bool allows(double seen, double wanted) const;
    /// "37.1 (give or take 0.05)", without the digits that the tolerance makes idle.
    std::string described(double wanted) const;
};

}  // namespace grader::check
