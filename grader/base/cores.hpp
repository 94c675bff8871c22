#pragma once

namespace grader {

/// The cores that this process may use, which under a scheduler are fewer than the machine's.
int usable_cores();

/// Keeps this thread, and all that it starts, to one of those cores; `number` wraps round.
void keep_to_core(int number);

}  // namespace grader
