#pragma once

#include "grader/kinds/call/pattern.hpp"

namespace grader::check::scenario {

/// An array has room for more than it holds. This cuts each among an object's fields down to what
/// a counter beside it says, or else to its last item that is set. With `are_tuples`, arrays come
/// as tuples whose spare room holds anything, and one without a counter cannot be read.
void trim_arrays(Values& fields, bool are_tuples);

}  // namespace grader::check::scenario
