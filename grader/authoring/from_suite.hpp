#pragma once

#include "grader/base/file.hpp"
#include "grader/base/text.hpp"

namespace grader::authoring {

/// The files of a rubric with a section for each suite, and a criterion for each of its tests.
/// `solution`, if given, becomes the reference, and `data` files lie beside the tests.
Files rubric_from_suites(const std::string& id, const Strings& suites, const std::string& solution,
                         Strings data);

}  // namespace grader::authoring
