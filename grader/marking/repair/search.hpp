#pragma once

#include "grader/marking/repair/goal.hpp"

namespace grader::marking {

/// The fewest changes that, with those already `made`, meet a goal and spoil no earned mark. None
/// if those made already do; nothing if the tries run out first.
std::optional<repair::Changes> search(Bench& bench, Goal& goal, const repair::Changes& made);

}  // namespace grader::marking
