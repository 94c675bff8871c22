#pragma once

#include <string>

namespace grader::marking {

/// Share `index` (from 1) of `count`. A student's share depends on their id alone, so it does
/// not change as others hand in.
struct Shard {
    int index = 1;
    int count = 1;

    /// Reads "2/8". Throws InputError.
    static Shard parse(const std::string& text);

    bool is_whole() const { return count == 1; }
    bool holds(const std::string& id) const;
    std::string text() const;
};

}  // namespace grader::marking
