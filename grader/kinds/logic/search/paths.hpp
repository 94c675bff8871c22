#pragma once

#include "grader/kinds/logic/search/replay.hpp"
#include "grader/kinds/logic/search/survey.hpp"

namespace grader::check::logic {

/// The paths of one run.
struct Reading {
    std::vector<Path> paths;
    Finding::Outcome shown = Finding::Outcome::no;
    /// The states are a solution, but the actions that are printed for them are not.
    bool misdescribed = false;
};

/// Finds the paths in a run's answers or in what it printed, as states or as actions.
Reading read_paths(const Replayer& replayer, const Run& run);

}  // namespace grader::check::logic
