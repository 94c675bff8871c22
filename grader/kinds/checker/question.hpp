#pragma once

#include "grader/check/check.hpp"

namespace grader::check {

class Checker;

/// What one criterion asks of a checker. Any kind of evidence may hand it text to judge.
class Question {
public:
    /// Reads `use:` (a name under the top-level `checkers:`, or a path) and, if the checker gives
    /// several verdicts, `ask:`. Other keys in `fields` are left to the caller.
    Question(yaml::Fields& fields, const Context& context);
    /// The same for `use` alone, or for a map that has only those two keys.
    Question(const yaml::Value& value, const Context& context);

    /// The checker reads `text` on standard input, and finds `files` in its folder. Questions on
    /// the same text and files share one run. Throws GraderFault if the checker fails.
    Finding ask(Answer& answer, const std::string& text, const Files& files = {}) const;

private:
    std::shared_ptr<const Checker> checker_;
    std::string name_;
};

/// The top-level key `checkers:`.
void read_checkers(const yaml::Value& value, Context& context);

}  // namespace grader::check
