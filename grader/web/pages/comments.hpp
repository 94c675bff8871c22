#pragma once

#include <string>

#include "grader/web/classes.hpp"

namespace grader::web {

/// The bank of comments as suggestions, for any box with `list="bank"`.
std::string draw_suggestions(const Classroom& room);

/// The bank as a list to pick from and to prune.
std::string draw_bank(const Classroom& room, const Classes& classes);

}  // namespace grader::web
