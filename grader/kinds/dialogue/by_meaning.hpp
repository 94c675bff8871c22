#pragma once

#include <functional>

#include "grader/kinds/dialogue/step.hpp"

namespace grader::check::dialogue {

/// A dialogue as it is to be held with one program.
struct Reading {
    std::vector<Step> steps;
    /// For each turn, the replies to questions that are beside the task. None for the plain
    /// reading.
    std::vector<Strings> in_passing;
    Strings gaps;
};

/// Reads a dialogue as a conversation. Each `send` answers the question that the reference asks
/// there, or else the one that the `expect` before it names.
class ByMeaning {
public:
    ByMeaning(const std::vector<Step>& steps, const Context& context, Setup setup);

    /// `plain` is the conversation that lost the mark. Nothing if a person would have typed the
    /// same. No steps if they could not have typed every line.
    std::optional<Reading> read(Answer& answer, const std::vector<Utterance>& plain) const;

private:
    /// The end of the screen at each `send`; empty where that is not known.
    Strings screens() const;

    const std::vector<Step>& steps_;
    Setup setup_;
    std::function<const Strings&()> reference_screens_;
};

}  // namespace grader::check::dialogue
