#pragma once

#include "grader/intake/hand_in.hpp"

namespace grader::intake {

/// Joins one student's parts. The latest attempt counts, with parts that have no time, and with the
/// earlier files that it cannot do without. The other files' names are added to `dropped`.
HandIn join_parts(std::vector<HandIn> parts, Strings& dropped);

}  // namespace grader::intake
