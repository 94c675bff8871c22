#pragma once

#include "grader/intake/hand_in.hpp"

namespace grader::intake {

/// Gives hand-ins named like "main - Ann Lee.py", as Google Classroom's are, to the one student on
/// the roster whose name or id they hold. Returns whether there were any.
bool claim_by_roster(std::vector<HandIn>& hand_ins, const Roster& roster);

/// Adds the roster's names, ids and times to the students, and returns who handed in nothing.
std::vector<Person> enrol(std::vector<HandIn>& students, const Roster& roster, Strings& notes);

}  // namespace grader::intake
