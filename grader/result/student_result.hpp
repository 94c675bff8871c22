#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/result/fault.hpp"

namespace grader {

enum class Verdict { earned, lost, review, partial };

enum class Status { marked, missing, error };

/// Starts the message of a criterion that is earned only through `once`.
constexpr std::string_view forgiven_notice =
    "Forgiven: this is not right yet, but it looks like a mistake that has already cost a mark.";

struct CriterionResult {
    std::string id;
    Verdict verdict = Verdict::review;
    double earned = 0;
    Evidence evidence;
    /// An earlier criterion that went the same way for the same reason: feedback explains it once.
    std::string same_fault_as;
    /// Changes when anything but the student's files could change this result.
    std::string basis;
    /// What cost the mark, the one that `evidence` tells of first. If it was earned: what `once`
    /// forgave. If it is for review: what is in doubt.
    std::vector<Fault> faults;
    std::vector<std::string> notes;  ///< Those of the student's notes that judging it gave.

    bool operator==(const CriterionResult&) const = default;
};

struct StudentResult {
    std::string id;
    std::string name;
    Status status = Status::marked;
    std::string error;     ///< For `Status::error`: what failed, and the cure.
    std::string language;  ///< Its name in rubrics; empty when no program was found.
    std::string main_file;
    std::vector<std::string> other_main_files;  ///< Others that could have been the program.
    std::vector<std::string> notes;             ///< Fit for the student to read.
    std::string isolation;                      ///< The kind of sandbox that ran it.
    /// What it drew, and what the reference drew for the same input, as `data:` URLs.
    std::vector<std::string> pictures;
    std::vector<std::string> model_pictures;
    /// In the scheme's order, one for each criterion; empty unless the status is `marked`.
    std::vector<CriterionResult> criteria;

    bool operator==(const StudentResult&) const = default;
};

}  // namespace grader
