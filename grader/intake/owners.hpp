#pragma once

#include "grader/intake/downloads.hpp"
#include "grader/intake/intake.hpp"

namespace grader::intake {

/// Says whose each hand-in is, and takes out those that are nobody's for certain.
std::vector<Stray> settle_owners(Downloads& downloads, const Options& options, Warnings& warnings);

}  // namespace grader::intake
