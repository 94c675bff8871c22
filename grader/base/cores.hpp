#pragma once

namespace grader {

/// The cores that this process may use, which under a scheduler are fewer than the machine's.
int usable_cores();

}  // namespace grader
