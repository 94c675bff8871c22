#pragma once

#include <functional>

#include "grader/check/finding.hpp"

namespace grader::check::game {

/// Sums up what was found over many moves or states. The first fault is the one that is told.
class Tally {
public:
    using Telling = std::function<Evidence()>;

    /// Telling may cost a run, so it is put off until it is needed.
    void wrong(std::string slip, const Telling& telling) {
        slips_.insert(std::move(slip));
        if (!wrong_) {
            wrong_ = telling();
        }
    }

    void add(const Finding& finding) {
        if (finding.is_unsure() && !unsure_) {
            unsure_ = finding.evidence;
        }
        for (const std::string& slip : finding.slips) {
            wrong(slip, [&] { return finding.evidence; });
        }
    }

    /// Whether nothing more that is found can change the finding.
    bool is_settled() const { return slips_.contains(Finding::unforgivable); }

    Finding finding() const {
        if (!wrong_) {
            return unsure_ ? Finding::cannot_tell(*unsure_) : Finding::yes();
        }
        Finding lost = Finding::no(*wrong_);
        lost.slips = slips_;
        return lost;
    }

private:
    std::optional<Evidence> wrong_;
    std::optional<Evidence> unsure_;
    std::set<std::string> slips_;
};

}  // namespace grader::check::game
