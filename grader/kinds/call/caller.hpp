#pragma once

#include <span>

#include "grader/check/answer.hpp"
#include "grader/check/code/subprograms.hpp"
#include "grader/kinds/call/cases.hpp"
#include "grader/languages/call/harness.hpp"

namespace grader::check {

/// What one call came to.
struct CallOutcome {
    languages::Value value;
    bool printed = false;
    std::optional<Finding> failure;  ///< If it gave no value. Its message does not name the call.
    bool was_costly = false;         ///< It ended the run, so the next call needs another.
};

/// What a call did when it had a run to itself.
struct Watched {
    CallOutcome outcome;
    std::string printed;
    std::optional<Raised> raised;
    Values arguments;  ///< As it left them.
};

/// The usual ones, for a language that has no harness.
const languages::CallTraits& traits_of(const Answer& answer);

/// Whether it has the parameters for these calls. A plain array may be followed by its length.
bool takes_calls(const Answer& answer, const syntax::Subprogram& subprogram,
                 const Signature& function);

/// Calls one function of one program, many calls to a run, and remembers what each gave.
class Caller {
public:
    /// The same caller is given to every table that can share it. Without a `callee`, the
    /// function is found by its name.
    static Caller& of(Answer& answer, const Signature& function, const Strings& globals,
                      const Setup& setup, FoundSubprogram callee = {});

    /// Why no call can be made, if none can.
    const std::optional<Finding>& obstacle() const { return obstacle_; }

    /// What the first of these calls gives. If that needs a run, the rest are made in it too.
    const CallOutcome& outcome(std::span<const Case> cases);

    /// Tells it of calls that will be asked for. The next run may make them too, if the function
    /// keeps nothing from call to call.
    void foresee(const std::vector<Case>& cases);

    Watched watch(const Case& one);

    /// Of the values that the calls so far have given.
    std::set<languages::Value::Kind> kinds() const;
    /// How many of those calls ended their run.
    int costly_calls() const;

    /// The call as the student would write it, in backticks, with any globals that vary.
    std::string written(const Case& one, std::span<const Case> among) const;

    /// The doubt about a call that the grader cannot make or read, which is no fault of the
    /// student's.
    Finding unable(const std::string& reason) const;

    const FoundSubprogram& callee() const { return callee_; }
    /// As this function takes them.
    Values arguments_of(const Case& one) const;

    /// Whether it may give its result through a pointer.
    bool has_writable_parameter() const;

    /// A message, shown beside the function's header.
    Evidence evidence(std::string_view message) const;

private:
    Caller(Answer& answer, const Signature& function, const Strings& globals, Setup setup,
           FoundSubprogram callee);

    std::optional<Finding> find_callee(const Signature& function);
    std::optional<Finding> build(std::size_t arguments, const Strings& globals);
    languages::CallRequest request_of(const Case& one) const;
    bool take_made_early(const std::vector<const Case*>& cases);
    void keep_made_early(std::span<const Case> offered,
                         std::span<const languages::CallReply> replies);
    void make(const std::vector<const Case*>& cases, Watched* watched = nullptr);
    CallOutcome outcome_of(const languages::CallReply& reply) const;

    Answer& answer_;
    Setup setup_;
    FoundSubprogram callee_;
    /// The globals that the program has, by their places in the table.
    std::map<std::size_t, const syntax::Variable*> globals_;
    languages::Program program_;
    std::optional<Finding> obstacle_;
    bool wary_ = false;  ///< The top level has ended a run, so later ones run little of it.
    bool gives_lengths_ = false;
    bool gives_whole_numbers_ = false;  ///< A parameter has refused a number such as 2.0.
    std::map<std::string, CallOutcome> outcomes_;
    std::vector<Case> foreseen_;
    std::map<std::string, CallOutcome> made_early_;
};

}  // namespace grader::check
