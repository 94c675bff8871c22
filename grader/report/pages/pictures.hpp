#pragma once

#include "grader/base/text.hpp"

namespace grader::report {

/// What a program drew, each picture beside the reference's. Empty if it drew nothing.
std::string draw_pictures(const Strings& own, const Strings& model = {});

}  // namespace grader::report
