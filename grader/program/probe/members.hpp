#pragma once

#include "grader/program/probe/slots.hpp"

namespace grader::probe {

/// For a program that moves names from one collection to another: a `member` slot for each name in
/// the first. One name may have a variable instead. None if no collection starts with the names.
Slots find_members(const syntax::Outline& outline, const Strings& names,
                   const text::Vocabulary& vocabulary);

/// For a name that is kept apart from the rest: of the variables that start as a plain value and
/// change, the one whose name fits best.
std::optional<Slot> lone_variable(const syntax::Outline& outline, const std::string& name,
                                  const text::Vocabulary& vocabulary);

/// Whether anything is ever taken out of a collection.
bool removes_members(const syntax::Outline& outline);

}  // namespace grader::probe
