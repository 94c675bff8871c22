#pragma once

#include "grader/check/answer.hpp"

namespace grader::check::game {

/// What a program's runs have shown of how much a turn takes. It tells a loop without end from a
/// program that is only slow, and keeps later proofs of one short.
class Pace {
public:
    /// The limits for the next run.
    sandbox::Limits limits_within(sandbox::Limits given) const;

    /// For a turn after the first, which ended well.
    void note(const sandbox::Turn& turn);

    /// Rewords the `mishap` of a turn that broke a limit. `keeps_up_unprobed` says whether the
    /// program gets through the same game when no probe slows it.
    Finding judge_overrun(const sandbox::Turn& turn, Finding mishap, const sandbox::Limits& given,
                          const std::function<bool()>& keeps_up_unprobed);

private:
    std::int64_t most_output_ = 0;
    double most_seconds_ = 0;
    bool runs_on_ = false;
    std::optional<bool> slowed_by_probe_;
};

}  // namespace grader::check::game
