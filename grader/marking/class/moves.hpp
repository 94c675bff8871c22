#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/base/text.hpp"
#include "grader/store/student_view.hpp"

namespace grader::marking {

/// Why a student was marked again.
enum class Cause { none, hand_in, main_file, rubric, retry, tools };

/// A student whose marks are not what they were before the run.
struct Move {
    std::string shown_name;
    std::string from;  ///< "18", "18 (2 pending)", "missing".
    std::string to;
    std::string why;  ///< "the hand-in changed".
    Strings details;  ///< "loop 0 → 2".
};

/// A class's marks at one moment.
struct Standings {
    Scheme scheme;
    std::vector<store::StudentSummary> students;
};

/// Students who are new in `after` have not moved. `causes` is by real id.
std::vector<Move> moves_between(const Standings& before, const Standings& after,
                                const std::map<std::string, Cause>& causes);

/// The final mark, with what is pending and any penalty; or the status, if there is no mark.
std::string describe_mark(const store::StudentSummary& student);

}  // namespace grader::marking
