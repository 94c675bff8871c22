#pragma once

#include <set>

#include "grader/intake/directory.hpp"
#include "grader/intake/hand_in.hpp"

namespace grader::intake {

/// The people whose id or name a file's or a folder's name is, or holds.
Positions named_by(const std::string& name, const Directory& directory);

/// Whether it is a name such as "main" or "Late work (2)", which could be anyone's.
bool names_nobody(const std::string& name);

/// "main - Ann Lee.txt" was "main.txt" to the student's other files.
void drop_name_from_files(HandIn& hand_in, const Directory& directory);

/// Gives hand-ins named like "main - Ann Lee.txt", as Google Classroom's are, to the one student on
/// the roster whose name or id they hold, but for the `settled` ids. Returns whether there were
/// any.
bool claim_by_roster(std::vector<HandIn>& hand_ins, const Roster& roster,
                     const std::set<std::string>& settled);

/// Adds the roster's names, ids and times to the students, and returns who handed in nothing.
std::vector<Person> enrol(std::vector<HandIn>& students, const Roster& roster, Warnings& warnings);

}  // namespace grader::intake
