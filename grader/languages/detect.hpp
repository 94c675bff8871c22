#pragma once

#include "grader/languages/language.hpp"
#include "grader/result/submission.hpp"

namespace grader::languages {

/// Which of a student's files is the program, and what it is written in.
struct Detection {
    enum class Outcome {
        found,
        empty,           ///< Only blank files: nothing is earned.
        wrong_language,  ///< Code, in a language that the rubric rules out: nothing is earned.
        unreadable,      ///< A picture, prose, or a language that we cannot run: for review.
    };
    Outcome outcome = Outcome::found;
    std::string message;  ///< Unless found: why not, for the student.
    const Language* language = nullptr;
    Sources sources;  ///< Files keep their paths, unless code came with no proper extension.
    Strings other_main_files;
    Strings notes;
};

/// `allowed` holds the rubric's languages; if it is empty, any will do.
Detection detect(const Submission& submission, const std::vector<const Language*>& allowed);

}  // namespace grader::languages
