#pragma once

#include "grader/kinds/game/study/study.hpp"

namespace grader::check::game {

/// Evidence that says how the program came to this sighting, by the shortest game, and then `what`.
Evidence tell(Study& study, const Sighting& sighting, const std::string& what);

/// A fault that `once` can forgive if an earlier criterion has paid for the same `slip`.
Finding slip(Evidence evidence, std::string slip);

/// A loss that `once` never forgives, such as code that was not written.
Finding fault_of_its_own(Evidence evidence);

/// For a program that could not be brought to show something: review if its source looks as if
/// the code is there, and otherwise a loss that says `absent`.
Finding by_reading(Study& study, bool written, const std::string& absent);

/// The `Finding::fault` of all that is lost because a job was never written.
std::string absence_of(const Job& job);

}  // namespace grader::check::game
