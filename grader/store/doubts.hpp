#pragma once

#include <string>
#include <vector>

#include "grader/base/text.hpp"
#include "grader/store/record.hpp"

namespace grader::store {

/// A reason to look again before marks go out. The command and the desk each add their own cure.
struct Doubt {
    enum class Kind {
        unfinished,        ///< `about`: those whom the run has not reached, if they are known.
        share,             ///< The folder holds only part of the class.
        unclaimed,         ///< `about`: hand-ins that wait for an owner.
        not_marked,        ///< Students whose status is `error`.
        outdated,          ///< Marked by an older version of the rubric.
        pending,           ///< Marks wait for review.
        returned,          ///< A decision went back to review.
        stale,             ///< A decision counts, but was made on other code.
        lapsed,            ///< A decision's criterion has left the rubric.
        several_programs,  ///< And the teacher has not chosen.
        unknown_times,
        older_times,      ///< The work changed, and its hand-in time did not.
        no_deadline,      ///< There is a penalty, so only what the platform calls late pays it.
        unknown_students  ///< `about`: extensions and times for nobody in the class.
    };

    Kind kind = Kind::unfinished;
    std::string text;    ///< The fact, with no flag, path or name in it, and no full stop.
    Strings about;       ///< Names, as they are shown.
    Strings file_stems;  ///< Of the students in `about`, if it lists students with pages.
};

/// All that is doubtful now, the gravest first. `students` are the record's summaries.
std::vector<Doubt> doubts(const Record& record, const std::vector<StudentSummary>& students);

}  // namespace grader::store
