#pragma once

#include "grader/authoring/propose/talk/talk.hpp"

namespace grader::authoring::proposing {

/// The scene of a run that holds the reply to its first `turns` lines. It has no `before`.
Scene scene_of(const Talk& talk, const Code& code, const Run& run, std::size_t turns);

/// What a run shows before anything is typed, with its question.
Scene opening_of(const Talk& talk, const Run& run);

/// Adds those of a run's scenes that are new, up to any value that was refused.
void add_scenes(Talk& talk, const Code& code, const Run& run, const Strings& spare = {});

/// Lists the values that the scenes show.
void name_values(Talk& talk, const Code& code);

/// How much two scenes differ in what was typed and drawn. A step across a limit counts least.
double distance(const Scene& one, const Scene& other);

}  // namespace grader::authoring::proposing
