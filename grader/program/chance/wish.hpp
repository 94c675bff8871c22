#pragma once

#include "grader/base/text.hpp"

namespace grader::chance {

/// The kinds of value that a rubric asks about.
struct Sought {
    bool numbers = false;
    bool words = false;
};

/// What a run's draws are to be.
struct Wish {
    Strings numbers;
    Strings words;
    Sought surveyed;  ///< The kind of draw to take samples of, besides.
    long samples = 0;

    Sought sought() const {
        return {surveyed.numbers || !numbers.empty(), surveyed.words || !words.empty()};
    }
    bool is_empty() const { return !sought().numbers && !sought().words; }
    /// Equal for equal wishes.
    std::string key() const;
};

}  // namespace grader::chance
