#pragma once

#include <functional>

#include "grader/authoring/propose/matching.hpp"
#include "grader/authoring/propose/talk/talk.hpp"

namespace grader::authoring::proposing {

using Scenes = std::vector<const Scene*>;
using SceneTest = std::function<bool(const Scene&)>;

/// What holds in some scenes and not in others: a branch, a choice or a line of output. Those that
/// always hold together are one case.
struct Case {
    std::string name;
    std::set<std::string> sets;  ///< The variables that its branches give a value.
    Weights weights;
    Weights hints;  ///< Weaker ones, which tell the outcomes of a round apart.
    std::set<const Scene*> scenes;
    Taken branches;
    bool is_extra = false;  ///< Where it does not hold, nothing is done in its place.
};

/// Chooses among the scenes of a study, which must outlive it.
class Cases {
public:
    Cases(const Talk& talk, const Code& code);

    const Talk& talk() const { return talk_; }
    const std::vector<Case>& all() const { return cases_; }

    /// Those that a title speaks of, the likeliest first.
    std::vector<const Case*> named_in(const Title& title, double enough = 0.8) const;

    /// The plainest first: short, with usual values, and with few branches that could go wrong.
    Scenes plainest(const SceneTest& test) const;
    /// The one most like `scene`; null if none passes.
    const Scene* nearest(const Scene& scene, const SceneTest& test) const;
    /// Up to two that pass, each one step from one that does not, which is paired with it.
    std::vector<std::pair<const Scene*, const Scene*>> edges(const SceneTest& test) const;

    /// Notes the cases that a check of this scene passes through.
    void note_path(Idea& idea, const Scene& scene) const;

private:
    const Talk& talk_;
    std::vector<Case> cases_;
    Scenes ordered_;
};

}  // namespace grader::authoring::proposing
