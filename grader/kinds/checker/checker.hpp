#pragma once

#include <mutex>

#include "grader/check/answer.hpp"
#include "grader/kinds/checker/verdicts.hpp"
#include "grader/yaml/value.hpp"

namespace grader::check {

/// A program of the rubric's that judges text. It is built once, and is shared between threads.
class Checker {
public:
    /// Reads a path, or a map with `program` or `bundled`, and perhaps `limits`, `files`, `args`.
    explicit Checker(const yaml::Value& value);

    const std::string& name() const { return source_.id; }

    /// Runs it in a sandbox apart from the student's, with `text` as its standard input and
    /// `files` in its folder; once an answer for the same text and files. Throws GraderFault if
    /// it fails.
    const Verdicts& consult(Answer& answer, const std::string& text, const Files& files) const;

private:
    const languages::Build& build(const Answer& checker) const;
    Verdicts run(Answer& answer, const std::string& text, const Files& files) const;

    Submission source_;
    Setup setup_;
    mutable std::mutex building_;
    mutable std::optional<languages::Build> built_;
};

}  // namespace grader::check
