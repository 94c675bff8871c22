#pragma once

#include <string_view>

#include "grader/result/evidence.hpp"

namespace grader {

/// Starts the message of a criterion that is earned only through `once:`.
constexpr std::string_view forgiven_notice =
    "Forgiven: this is not right yet, but it looks like a slip that has already cost a mark.";

inline bool is_forgiven(const Evidence& evidence) {
    return evidence.message.starts_with(forgiven_notice);
}

}  // namespace grader
