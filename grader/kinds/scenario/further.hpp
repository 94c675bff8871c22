#pragma once

#include "grader/check/answer.hpp"

namespace grader::check::scenario {

struct Scenario;

/// While it lives, a scenario that this answer passes must also hold with other numbers. That
/// tells a repair from an edit which only fits the rubric's.
class FurtherNumbers {
public:
    explicit FurtherNumbers(Answer& answer);
    FurtherNumbers(const FurtherNumbers&) = delete;
    FurtherNumbers& operator=(const FurtherNumbers&) = delete;
    ~FurtherNumbers() { is_asked_ = false; }

    /// A no if they are asked for, and the answer differs from the reference on all of them.
    static std::optional<Finding> fault_in(Answer& answer, const Scenario& scenario);

private:
    bool& is_asked_;
};

}  // namespace grader::check::scenario
