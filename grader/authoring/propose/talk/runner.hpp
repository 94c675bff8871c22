#pragma once

#include <functional>

#include "grader/authoring/propose/session.hpp"
#include "grader/authoring/propose/talk/talk.hpp"

namespace grader::authoring::proposing {

/// Runs the copy of the model answer that announces its branches. It presses Enter at pauses.
class Runner {
public:
    /// Gives the next line to type; nothing stops the run.
    using Typist = std::function<std::optional<std::string>(const Run&)>;

    Runner(Session& session, const Code& code) : session_(session), code_(code) {}

    const Code& code() const { return code_; }
    Run run(const Strings& chance, const Typist& typist);
    Run run(const Strings& chance, const Strings& lines);
    /// How many have been made.
    long runs() const { return runs_; }

    /// Finds what the program draws, and chooses the usual draws.
    void study_chance(Talk& talk);

private:
    Run run_with(const chance::Wish& wish, const Typist& typist);

    Session& session_;
    const Code& code_;
    long runs_ = 0;
};

}  // namespace grader::authoring::proposing
