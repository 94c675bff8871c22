#pragma once

#include "grader/check/answer.hpp"
#include "grader/kinds/game/rules/rules.hpp"
#include "grader/program/probe/slots.hpp"

namespace grader::check::game {

/// What can be told of a program's part in the game without running it.
struct Anatomy {
    std::string file;                          ///< The one that holds the game.
    std::shared_ptr<syntax::Outline> outline;  ///< Null for a ready executable.
    probe::Slots slots;
    std::map<const Job*, const syntax::Subprogram*> subprograms;

    const syntax::Subprogram* subprogram_for(const Job& job) const;
    std::optional<SourceLine> line(int number) const;
};

Anatomy anatomy_of(const Context& context, const languages::Language& language,
                   const languages::Sources& sources);

/// A program built with probes in it, or without if they cannot be put in.
struct Rig {
    languages::Program program;
    bool probed = false;
    Strings callable;
};

/// Nothing if not even the plain program builds.
std::optional<Rig> build_rig(const Answer& answer, const languages::Sources& sources,
                             const Anatomy& anatomy);

}  // namespace grader::check::game
