#pragma once

#include <string>

#include "grader/yaml/node.hpp"

namespace grader::authoring {

/// Any text as a YAML scalar on one line, in quotes unless it is plain words.
std::string scalar(const std::string& text);

/// A map in block style, which reads back as the same node.
std::string yaml_text(const yaml::Node& map);

/// Puts `columns` spaces before each line.
std::string indented(const std::string& text, std::size_t columns);

}  // namespace grader::authoring
