#pragma once

#include <map>

#include "grader/base/text.hpp"
#include "grader/check/finding.hpp"

namespace grader::check {

/// What a checker printed. Each line is `[QUESTION: ]VERDICT[: MESSAGE]`, where the verdict is
/// `yes`, `no` or `cannot tell`; or else `note: REMARK`.
class Verdicts {
public:
    /// Throws GraderFault at any other line, or at a second verdict on one question.
    Verdicts(std::string checker, std::string_view output);

    /// A verdict that names no question stands for all that have none of their own. Throws
    /// GraderFault if there is none.
    const Finding& on(const std::string& question) const;

    const Strings& notes() const { return notes_; }

private:
    std::string checker_;
    std::map<std::string, Finding> findings_;
    Strings notes_;
};

}  // namespace grader::check
