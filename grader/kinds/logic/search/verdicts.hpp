#pragma once

#include "grader/kinds/logic/search/analysis.hpp"

namespace grader::check::logic {

// Each judges a part that has an attempt.

Finding start_fact(const Analysis& analysis, const Part& part);
Finding other_facts(const Analysis& analysis, const Part& part);
Finding explanation(const Analysis& analysis, const Part& part);
Finding example(const Analysis& analysis, const Part& part);

Finding sound_moves(const Analysis& analysis, const Part& part);
Finding complete_moves(const Analysis& analysis, const Part& part);
Finding strategy(const Analysis& analysis, const Part& part);

Finding a_solution(const Analysis& analysis, const Part& part);
Finding every_solution(const Analysis& analysis, const Part& part);
Finding cycle_detection(const Analysis& analysis, const Part& part);
Finding steps_shown(const Analysis& analysis, const Part& part);

/// The moves that the search can make, as far as is known; nothing if its relation was not found.
std::optional<std::set<Transition>> possible_moves(const Analysis& analysis, const Part& part);

}  // namespace grader::check::logic
