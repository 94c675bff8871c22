#pragma once

#include "grader/check/answer.hpp"
#include "grader/yaml/value.hpp"

namespace grader::check {

/// One piece of evidence that a rubric asks for. It keeps no YAML, and is shared between threads.
class Check {
public:
    virtual ~Check() = default;

    /// Throws GraderFault when the fault is ours or the rubric's.
    virtual Finding judge(Answer& answer) const = 0;
};

using CheckPointer = std::shared_ptr<const Check>;

/// Where a check stands in its rubric. The context outlives every check.
struct Scope {
    const Context& context;
    Setup setup;
    bool under_once =
        false;            ///< `once` stands beside or around it, so a no should list every fault.
    bool hidden = false;  ///< Students do not see its criterion's evidence.
};

}  // namespace grader::check
