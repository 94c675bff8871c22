#pragma once

#include <string>
#include <vector>

namespace grader::yaml {

struct Position {
    int line = 1;
    int column = 1;
};

struct Problem {
    Position position;
    std::string message;
};

/// YAML with aliases and merges resolved. Scalars stay text: their reader says what they mean.
struct Node {
    enum class Kind { empty, text, list, map };
    Kind kind = Kind::empty;
    Position position;
    std::string text;
    bool quoted = false;     ///< Written in quotes or as a block, so meant as text.
    std::vector<Node> keys;  ///< Of a map; `items` holds their values.
    std::vector<Node> items;
};

constexpr std::size_t most_nodes = 200'000;
constexpr std::size_t deepest_nesting = 32;

/// Adds to `faults` what yaml-cpp finds and what it lets pass, such as a repeated key. The result
/// is empty if the text cannot be read at all.
Node parse(const std::string& text, std::vector<Problem>& faults);

}  // namespace grader::yaml
