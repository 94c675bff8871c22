#pragma once

#include <re2/re2.h>

#include <string_view>
#include <utility>

/// Newer builds of RE2 take Abseil's view of a string, to which the standard's does not convert.
namespace grader {

inline re2::StringPiece piece_of(std::string_view text) {
    return {text.data(), text.size()};
}

/// Whether all of the text matches. The pattern's groups go to the pointers that follow it.
template <typename... Groups>
bool full_match(std::string_view text, const RE2& pattern, Groups&&... groups) {
    return RE2::FullMatch(piece_of(text), pattern, std::forward<Groups>(groups)...);
}

/// The same, for any part of the text.
template <typename... Groups>
bool partial_match(std::string_view text, const RE2& pattern, Groups&&... groups) {
    return RE2::PartialMatch(piece_of(text), pattern, std::forward<Groups>(groups)...);
}

}  // namespace grader
