#pragma once

#include "grader/check/check.hpp"

namespace grader::check {

/// The ids of the criteria above the one that is being read, in the rubric's order.
struct EarlierCriteria {
    Strings ids;
};

/// `check`, which cannot tell where it says no and so did a criterion that `needs` names.
CheckPointer with_needs(CheckPointer check, const yaml::Value& needs, const Context& context);

}  // namespace grader::check
