#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

#include "grader/base/text.hpp"

namespace grader::repair {

/// Code's words, numbers and signs, in any language.
std::vector<std::string_view> pieces_of(std::string_view code);

/// How much of some code is found in other code, by runs of three pieces.
class Likeness {
public:
    void learn(std::string_view code);
    /// From 0 to 1. Half is for its shape, whatever its variables are called.
    double of(std::string_view code) const;

private:
    std::unordered_set<std::size_t> known_;
};

}  // namespace grader::repair
