#pragma once

#include "grader/check/check.hpp"

// The kinds of slip that `once:` can forgive outside games. A no that names none is never forgiven.
namespace grader::check {

/// Code was written for this, and it ran and gave an answer, but not the right one.
constexpr const char* wrong_answer = "wrong answer";

/// Names a crash by its line and its error. A limit, a crash with no line and a "not written yet"
/// exception are unforgivable.
std::string slip_of_crash(const Finding& mishap);

/// Adds the slips of one part of a check to those of the whole, if the part says no.
void add_slips(std::set<std::string>& slips, const Finding& part);

/// Gives `faults` to the findings of a check that still names them in `slips` and `fault`.
CheckPointer with_typed_faults(CheckPointer check);

}  // namespace grader::check
