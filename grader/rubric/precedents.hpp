#pragma once

#include <map>

#include "grader/result/submission.hpp"
#include "grader/result/unknown.hpp"
#include "grader/yaml/value.hpp"

namespace grader::rubric {

/// A teacher's decision that the rubric keeps, under a criterion's `decided`. It is about either
/// what an answer said or a whole program, and holds only where the grader cannot tell.
struct Precedent {
    std::map<std::string, std::string> said;  ///< The words, by the rubric's name for them.
    std::string program;                      ///< A fingerprint.
    double share = 0;                         ///< Of the criterion's marks.

    /// What a decision on this doubt would be about: its words, if only they are in question.
    static Precedent about(const std::vector<Unknown>& unknowns, const Files& files,
                           const std::string& main_file);
    bool is_about_the_same_as(const Precedent& other) const;
};

/// Whether a doubt is only about what some words say.
bool is_about_words(const std::vector<Unknown>& unknowns);

/// The context keeps them.
struct Precedents {
    std::map<std::string, std::vector<Precedent>> by_criterion;
};

std::vector<Precedent> read_precedents(const yaml::Value& list);

}  // namespace grader::rubric
