#pragma once

#include <set>

#include "grader/intake/roster.hpp"

namespace grader::intake {

/// Whether the id is more than their name.
bool has_own_id(const Person& person);

/// Whether all that is known of them is five random letters and digits, as Canvas gives them under
/// anonymous grading.
bool has_anonymous_id(const Person& person);

/// "Ann Lee (50712)", or just the id if that is all there is.
std::string label(const Person& person);

struct Match {
    std::vector<std::size_t> rows;  ///< Those that could be the student.
    bool certain = false;           ///< They are the student's, and could be no other's.
    bool group = false;             ///< The hand-in is a group's, and all the rows are its members.
    bool for_others = false;        ///< It seems a group's, and the row is only one member's.
};

/// For each student, their row in a roster or gradebook: by id, and by name only where the two
/// lists use different ids. It never chooses between namesakes. `absent` has the places of students
/// who are known only from such a list.
std::vector<Match> match_people(const std::vector<Person>& students,
                                const std::vector<Person>& rows,
                                const std::set<std::size_t>& absent = {});

/// For the students whose match is `for_others`.
Warning by_group_warning(Strings groups);

}  // namespace grader::intake
