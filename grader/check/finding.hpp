#pragma once

#include <vector>

#include "grader/check/proof.hpp"
#include "grader/result/student_result.hpp"

namespace grader::check {

/// What every kind of evidence yields. It starts as a yes.
class Finding {
public:
    enum class Outcome { yes, no, cannot_tell };

    Finding() = default;
    /// What an earlier marking found.
    explicit Finding(const CriterionResult& kept);

    static Finding yes(Evidence evidence = {});
    static Finding cannot_tell(Evidence evidence);
    /// "Cannot tell" if the proof has a gap. With no `fault` given it has one of its own, which
    /// `once` never forgives.
    static Finding no(const Proof& proof, Evidence evidence, Fault fault = {});

    bool is_yes() const { return outcome_ == Outcome::yes; }
    bool is_no() const { return outcome_ == Outcome::no; }
    bool is_unsure() const { return outcome_ == Outcome::cannot_tell; }
    /// A no that `once` may turn into a yes. After any other no, a check need look no further.
    bool is_forgivable() const;
    bool is_forgiven() const { return is_yes() && !faults.empty(); }

    /// Makes this the finding on both parts. It takes the worse outcome, with the evidence of the
    /// first part to have it, and the faults of both.
    void add(Finding part);

    /// The same, as what kept a criterion's own question from being asked.
    Finding as_obstacle() const;
    /// The same, left to the teacher. `why` is added to the message.
    Finding in_doubt(const std::string& why = "") const;
    /// The same, for a loss or a doubt that several criteria may come to. Those with one `key`,
    /// which also quote one line and expect one text, are explained once. A fault that has a name
    /// keeps it; if it is a wrong result, this names the example.
    Finding named(const std::string& key) const;

    Evidence evidence;
    /// Of a no or a doubt, at least one, and the first is the one that `evidence` tells of. Of a
    /// yes, those that were forgiven.
    std::vector<Fault> faults;
    Strings notes;  ///< Of a whole criterion: the answer's notes that judging it gave.

private:
    Outcome outcome_ = Outcome::yes;
};

using Findings = std::vector<Finding>;

}  // namespace grader::check
