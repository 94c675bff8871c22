#pragma once

#include <functional>

#include "grader/check/check.hpp"

namespace grader::check {

using Checks = std::vector<CheckPointer>;

CheckPointer check_from(std::function<Finding(Answer&)> judge);

/// `all:` no if any part says no; else unsure if any is.
CheckPointer all_of(Checks parts);

/// `any:` yes if any part says yes; else unsure if any is.
CheckPointer any_of(Checks parts);

/// `otherwise:` asks `second` where `first` cannot tell.
CheckPointer with_fallback(CheckPointer first, CheckPointer second);

/// `message:` the rubric's own words for a no.
CheckPointer with_message(CheckPointer check, std::string message);

}  // namespace grader::check
