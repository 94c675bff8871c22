#pragma once

#include <set>
#include <string>

#include "grader/result/evidence.hpp"

namespace grader::check {

/// What every kind of evidence yields.
struct Finding {
    enum class Outcome { yes, no, cannot_tell };
    Outcome outcome = Outcome::yes;
    Evidence evidence;
    /// Names the cause, so that feedback explains it once. If empty, the message does.
    std::string fault;
    /// The kinds of mistake behind a no, if the check can tell them apart. `once:` forgives a
    /// repeat only of the same kind, and never this one.
    static constexpr const char* unforgivable = "!";
    std::set<std::string> slips;
    /// What losing this would pay for: a `once:` name with each slip.
    std::set<std::string> once;

    bool is_yes() const { return outcome == Outcome::yes; }
    bool is_no() const { return outcome == Outcome::no; }
    bool is_unsure() const { return outcome == Outcome::cannot_tell; }

    static Finding yes(Evidence evidence = {}) { return {Outcome::yes, std::move(evidence)}; }
    static Finding no(Evidence evidence) { return {Outcome::no, std::move(evidence)}; }
    static Finding cannot_tell(Evidence evidence) {
        return {Outcome::cannot_tell, std::move(evidence)};
    }
};

}  // namespace grader::check
