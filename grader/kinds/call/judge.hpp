#pragma once

#include <mutex>

#include "grader/check/check.hpp"
#include "grader/kinds/call/caller.hpp"

namespace grader::check {

/// For each of a function's parameters, the place of the table's argument that it is given.
using ArgumentOrder = std::vector<std::size_t>;

/// How a table's calls are put to a program.
struct CallReading {
    FoundSubprogram callee;  ///< If empty, the one with the table's name.
    ArgumentOrder order;     ///< If empty, the table's own.
};

struct CallVerdict {
    Finding finding;
    double size = 0;  ///< Of the counter-example.

    /// A loss is worse than a doubt, and a small counter-example is the one to show.
    void keep_worse(CallVerdict other);
};

/// Compares what a program's functions give with one table.
class CallJudge {
public:
    CallJudge(const yaml::Value& map, const Scope& scope);

    /// Each function that the table calls, once.
    std::vector<Signature> functions() const;
    std::vector<const Row*> rows_of(const Signature& function) const;

    Caller& caller(Answer& answer, const Signature& function, const CallReading& reading) const;
    CallVerdict judge(Answer& answer, const Signature& function,
                      const CallReading& reading = {}) const;

    /// The doubt about a function that passes this table with one result, if it gives that result
    /// to every call of the rubric's, and so fails another.
    std::optional<Finding> doubt_if_constant(Answer& answer, const Signature& function) const;

    /// The one right result of a row's call, if it has just one. For `truthy`, that is `true`.
    std::optional<languages::Value> result_of(const Context& context, const Row& row,
                                              std::size_t index) const;
    const Setup& setup() const { return setup_; }
    const std::optional<Tolerance>& within() const { return table_.within; }

private:
    CallVerdict judge_row(Answer& answer, Caller& caller, const Row& row,
                          std::span<const Case> cases) const;
    std::string question(const Row& row) const;
    const Values& reference_values(const Context& context, const Row& row) const;

    Calls table_;
    Setup setup_;
    mutable std::mutex asking_reference_;
    mutable std::map<const Row*, Values> reference_values_;
};

/// Every table of a rubric. Each adds itself while the rubric is read.
struct CallJudges {
    mutable std::vector<std::shared_ptr<const CallJudge>> all;
};

}  // namespace grader::check
