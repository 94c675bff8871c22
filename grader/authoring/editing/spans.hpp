#pragma once

#include <string>
#include <vector>

namespace grader::authoring {

/// Where a YAML value stands in its text, as it is written: aliases and merges are not resolved.
struct Span {
    enum class Kind { scalar, alias, list, map };
    Kind kind = Kind::scalar;
    std::size_t start = 0;    ///< Of its anchor or tag, if it has one.
    std::size_t content = 0;  ///< Past those.
    std::size_t end = 0;
    bool flow = false;       ///< In brackets.
    std::size_t anchor = 0;  ///< The number of its own, or of the one that an alias names.
    std::string text;
    std::vector<Span> keys;
    std::vector<Span> items;
};

/// The text must be valid YAML.
Span spans_of(const std::string& text);

/// The comments that start between two offsets.
std::vector<std::string> comments_in(const std::string& text, const Span& root, std::size_t from,
                                     std::size_t to);

}  // namespace grader::authoring
