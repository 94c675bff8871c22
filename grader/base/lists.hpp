#pragma once

#include <algorithm>

#include "grader/base/text.hpp"

namespace grader {

inline void append(Strings& words, const Strings& more) {
    words.insert(words.end(), more.begin(), more.end());
}

inline bool is_among(std::string_view word, const Strings& words) {
    return std::ranges::find(words, word) != words.end();
}

}  // namespace grader
