#pragma once

#include "grader/check/check.hpp"
#include "grader/result/scheme.hpp"

namespace grader::check {
class CallJudge;
}

namespace grader::rubric {

struct Criterion {
    Scheme::Criterion about;
    std::string section;
    std::string place;  ///< "FILE:LINE:COLUMN"
    check::CheckPointer check;
    /// Its section's `attempted:` check, if there is one. Where that says no, so does this.
    check::CheckPointer attempted;
    /// Changes when anything in the rubric that bears on its verdict does.
    std::string basis;
    bool partial = false;   ///< A near miss earns part of its marks.
    bool is_batch = false;  ///< It compares all that the program prints for one input.
    std::vector<std::shared_ptr<const check::CallJudge>> tables;  ///< The function tables in it.
};

/// A conversation that every reference must reproduce.
struct Transcript {
    std::string place;
    check::CheckPointer check;
};

/// A sample answer with the marks that it should get.
struct KnownAnswer {
    std::string place;
    Submission submission;
    std::optional<double> total;
    std::optional<Strings> lost;  ///< The ids of exactly the criteria that it loses.
    Strings review;
};

/// When the teacher is asked about an answer that would lose most of its marks.
struct SecondLook {
    double losing = 0.5;  ///< The share of the total beyond which they are.
    long lines = 40;      ///< Of code, which the answer must have; and half the reference's.
};

/// How a failing answer is searched for a repair.
struct Repairing {
    double effort = 1;            ///< Times the usual number of tries; 0 for no search.
    bool shows = false;           ///< Students see the repair, and not only the line and a hint.
    bool follows_through = true;  ///< Under `mend`, a repaired fault costs once.
};

/// A rubric with no faults. Its checks refer to its context, so it stays where it was made.
struct Rubric {
    Rubric() = default;
    Rubric(const Rubric&) = delete;
    Rubric& operator=(const Rubric&) = delete;
    ~Rubric() = default;

    fs::path file;
    Scheme scheme;
    check::Context context;
    bool mend = false;
    long most_faulty_lines = 3;  ///< With more that do not build, they are no longer slips.
    /// The criterion that pays for a kind of slip, where the rubric says.
    std::map<std::string, std::string> mend_charges;
    Repairing repairing;
    bool partial = false;  ///< For criteria that do not say.
    std::optional<SecondLook> second_look;
    std::vector<Criterion> criteria;  ///< In the scheme's order.
    std::vector<Transcript> transcripts;
    std::vector<KnownAnswer> known_answers;
};

}  // namespace grader::rubric
