#pragma once

#include "grader/kinds/logic/search/dossier.hpp"

namespace grader::check::logic {

// Each judges a part that has a study.

Finding start_fact(const Dossier& dossier, const Part& part);
Finding other_facts(const Dossier& dossier, const Part& part);
Finding explanation(const Dossier& dossier, const Part& part);
Finding example(const Dossier& dossier, const Part& part);

Finding sound_moves(const Dossier& dossier, const Part& part);
Finding complete_moves(const Dossier& dossier, const Part& part);
Finding strategy(const Dossier& dossier, const Part& part);

Finding a_solution(const Dossier& dossier, const Part& part);
Finding every_solution(const Dossier& dossier, const Part& part);
Finding cycle_detection(const Dossier& dossier, const Part& part);
Finding steps_shown(const Dossier& dossier, const Part& part);

/// The moves that the search can make, as far as is known; nothing if its relation was not found.
std::optional<std::set<Move>> possible_moves(const Dossier& dossier, const Part& part);

}  // namespace grader::check::logic
