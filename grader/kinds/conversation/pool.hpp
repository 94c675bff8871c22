#pragma once

#include "grader/yaml/value.hpp"

namespace grader::check::conversation {

/// What a draw should be able to give: one of a range, a list, or a number of different values.
struct Pool {
    std::optional<std::pair<long, long>> range;
    Strings items;
    long at_least = 0;

    static Pool read(const yaml::Value& value);

    /// So many that a value which can be drawn is all but sure to be.
    long samples_needed() const;

    struct Fit {
        bool is_of_its_kind = true;  ///< False for words where numbers are wanted.
        bool varies = false;
        bool is_near = true;  ///< Each end of a range is within one of its place.
        std::string fault;    ///< Empty if there is none.
    };
    Fit fit(const Strings& samples) const;
};

}  // namespace grader::check::conversation
