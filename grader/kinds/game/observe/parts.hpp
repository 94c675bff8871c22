#pragma once

#include "grader/check/code/subprograms.hpp"
#include "grader/kinds/game/rules/rules.hpp"
#include "grader/program/probe/slots.hpp"

namespace grader::check::game {

/// Where an answer's source keeps the game's variables and does its jobs. The answer outlives it.
struct Parts {
    const std::vector<SourceFile>* files = nullptr;  ///< Empty for a ready executable.
    const SourceFile* file = nullptr;                ///< The one with the slots, or the main one.
    probe::Slots slots;
    std::map<const Job*, FoundSubprogram> subprograms;  ///< For the jobs that have one.
    /// While a test has none: the silent subprograms that return something, and so may be it.
    std::vector<FoundSubprogram> other_tests;

    bool has_members() const;
};

Parts parts_of(Answer& answer);

/// A program with probes built in, or without if they cannot be put in.
struct ProbedBuild {
    languages::Program program;
    bool has_probes = false;
    Strings callable;
};

/// For an answer that builds.
ProbedBuild build_with_probes(const Answer& answer, const Parts& parts);

}  // namespace grader::check::game
