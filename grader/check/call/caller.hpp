#pragma once

#include <span>

#include "grader/check/answer.hpp"
#include "grader/check/call/table.hpp"
#include "grader/check/source/subprograms.hpp"
#include "grader/language/call/harness.hpp"

namespace grader::check {

/// What one call came to.
struct CallOutcome {
    language::Value value;
    bool printed = false;
    std::optional<Finding> failure;  ///< If it gave no value. Its message does not name the call.
    bool was_costly = false;         ///< It ended the run, so the next call needs another.
};

/// Calls one function of one program, many calls to a run, and remembers what each gave.
class Caller {
public:
    /// The same caller is given to every table that can share it.
    static Caller& of(Answer& answer, const Row& row, const Strings& globals, const Setup& setup);

    /// Why no call can be made, if none can.
    const std::optional<Finding>& obstacle() const { return obstacle_; }

    /// What the first of these calls gives. If that needs a run, the rest are made in it too.
    const CallOutcome& outcome(std::span<const Case> cases);

    /// The call as the student would write it, in backticks, with any globals that vary.
    std::string written(const Case& one, std::span<const Case> among) const;

    /// A message, shown beside the function's header.
    Evidence evidence(std::string_view message) const;

private:
    Caller(Answer& answer, const Row& row, const Strings& globals, Setup setup);

    std::optional<Finding> find_callee(const std::string& name, std::size_t arguments);
    std::optional<Finding> build(std::size_t arguments, const Strings& globals);
    void make(const std::vector<const Case*>& cases);
    CallOutcome outcome_of(const language::CallReply& reply) const;
    Finding unable(const std::string& reason) const;

    Answer& answer_;
    Setup setup_;
    FoundSubprogram callee_;
    /// The globals that the program has, by their places in the table.
    std::map<std::size_t, const source::Variable*> globals_;
    language::Program program_;
    std::optional<Finding> obstacle_;
    bool wary_ = false;
    std::map<std::string, CallOutcome> outcomes_;
};

}  // namespace grader::check
