#pragma once

#include "grader/authoring/editing/edited_yaml.hpp"
#include "grader/yaml/document.hpp"

namespace grader::authoring {

struct NamedPath {
    const yaml::Node* node = nullptr;
    KeyPath keys;
};

/// The values of a rubric that stand where a file or a folder may. A checker's name may be one.
std::vector<NamedPath> paths_named_in(const yaml::Node& rubric);

}  // namespace grader::authoring
