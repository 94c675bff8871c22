#pragma once

#include "grader/check/combine.hpp"
#include "grader/kinds/conversation/plan.hpp"
#include "grader/kinds/conversation/played.hpp"

// Tells work that was never written from work that another fault hides.
namespace grader::check::conversation {

/// Keeps the words that a run printed.
void note_printed(const Answer& answer, const Played& played);

/// `check`, whose no is for absent code if the conversation came to nothing, and the program has
/// already printed every message that its code holds.
CheckPointer noticing_unwritten(CheckPointer check, const Plan& plan);

/// `all:`, which passes over parts about a question whose absence has already cost a mark.
CheckPointer all_that_it_asks(Checks parts);

}  // namespace grader::check::conversation
