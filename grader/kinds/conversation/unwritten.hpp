#pragma once

#include "grader/check/combine.hpp"
#include "grader/kinds/conversation/plan.hpp"

// Tells work that was never written from work that another fault hides.
namespace grader::check::conversation {

/// `check`, whose no is for absent code if the conversation came to nothing, and the program has
/// already printed every message that its code holds.
CheckPointer noticing_unwritten(CheckPointer check, const Plan& plan);

/// What is stored is seen only through another action. If that one is unwritten, a criterion whose
/// title speaks of storing, and not of that action, cannot tell.
CheckPointer minding_what_is_stored(CheckPointer check, const std::string& title,
                                    const Context& context);

/// `all:`, which passes over parts about a question whose absence has already cost a mark.
CheckPointer all_that_it_asks(Checks parts);

}  // namespace grader::check::conversation
