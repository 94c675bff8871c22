#pragma once

#include "grader/check/check.hpp"

namespace grader::check {

/// The ids of the criteria above the one that is being read, in the rubric's order.
struct EarlierCriteria {
    Strings ids;
};

/// Starts the `example` of a fault that is only something's not being shown.
constexpr std::string_view not_shown_prefix = "not shown ";

/// `check`, which cannot tell where it says no and so did a criterion that `needs` names.
CheckPointer with_needs(CheckPointer check, const yaml::Value& needs, const Context& context);

/// A no as a yes, because its faults have already cost a mark.
Finding as_forgiven(const Finding& loss);

/// A no, made a doubt because it may only follow from `cause`, which has cost another mark.
Finding held_back(const Finding& loss, const std::string& cause);

/// Whether it is such a doubt.
bool is_held_back(const Finding& finding);

/// That no, once it is known not to follow from another.
Finding as_its_own_fault(const Finding& held);

}  // namespace grader::check
