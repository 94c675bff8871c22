#pragma once

#include "grader/kinds/call/judge.hpp"

// Inputs beyond the rubric's, on which a repair must agree with the reference.
namespace grader::marking {

struct KnownCall {
    check::Case call;
    languages::Value result;
};

/// Calls that are made from these by changing one argument, and that keep whatever is true of them
/// all: a list that is always sorted, a number that is always in it, and so on.
std::vector<check::Case> calls_like(const std::vector<check::Case>& known);

/// Those calls with the reference's results, which are worked out once for the class. There are
/// none if the rubric has no reference with that function.
std::vector<KnownCall> further_calls(const check::Context& context, const check::CallJudge& table,
                                     const check::Signature& function,
                                     const std::vector<check::Case>& known);

/// What was typed, with one number changed in each.
Strings inputs_like(const std::string& typed);

/// Whether a repaired program still prints what the reference does when the numbers that were typed
/// in these conversations change. True if that cannot be compared. Unless it `must_be_whole`, it
/// may differ where the repair makes no difference, since that is another fault's doing.
bool holds_on_further_input(check::Answer& repaired, check::Answer& faulty,
                            const std::vector<const Evidence*>& conversations, bool must_be_whole);

}  // namespace grader::marking
