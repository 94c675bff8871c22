#pragma once

#include <string>

#include "grader/web/classes.hpp"

namespace grader::web {

/// The teacher's classes, and the deleted ones, each with what can be done to it.
std::string draw_class_list(Classes& classes);

}  // namespace grader::web
