#pragma once

#include <cstddef>
#include <functional>

namespace grader {

/// The cores that this process may use, which under a scheduler are fewer than the machine's.
int usable_cores();

/// Keeps this thread, and all that it starts, to one of those cores; `number` wraps round.
void keep_to_core(int number);

/// Does `work(0)` to `work(count - 1)` in any order, on up to eight cores. If some throw, this
/// rethrows for the lowest of them, as a plain loop would.
void share_among_cores(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace grader
