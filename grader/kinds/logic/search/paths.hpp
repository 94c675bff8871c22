#pragma once

#include "grader/kinds/logic/search/replay.hpp"

namespace grader::check::logic {

/// What one line of output, or one item of a list, names.
struct Mentions {
    std::vector<State> states;
    Strings actions;          ///< By the rubric's names.
    bool names_part = false;  ///< It names a part that is no action, as in "the driver returns".
};

Mentions mentions_in(const SpaceTerms& space, std::string_view text);

/// Whether a line of a comment could come from the middle of a path.
bool is_path_line(const SpaceTerms& space, const Puzzle& puzzle, const std::string& line);

/// A run, and the paths that were read from it.
struct Reading {
    const GoalRun* run = nullptr;
    std::vector<Path> paths;
    Finding::Outcome shown = Finding::Outcome::no;
    /// The states are a solution, but the actions that are printed for them are not.
    bool misdescribed = false;
};

/// Finds the paths in a run's answers or in what it printed, as states or as actions.
Reading read_paths(const Replayer& replayer, const GoalRun& run);

}  // namespace grader::check::logic
