#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/base/file.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/warning.hpp"
#include "grader/store/student_view.hpp"

namespace grader::gradebook {

struct Options {
    std::string column;  ///< A heading, or the title in one; empty for the only grade column.
    bool scale = false;  ///< To the column's maximum.
    std::optional<double> maximum;  ///< Scales to this, whatever the gradebook says.
    Strings titles;  ///< What this work is called. If any, a column of another title is doubted.
};

/// A student whose mark was not written.
struct LeftOut {
    std::string id;   ///< The real id; empty for a row of the gradebook that is no one's.
    std::string who;  ///< For show.
    std::string reason;
};

struct Filled {
    std::string bytes;   ///< The teacher's file, in its own format, with only marks changed.
    std::string column;  ///< The heading of the column that was filled.
    std::size_t written = 0;
    std::vector<LeftOut> left_out;
    intake::Warnings warnings;
};

/// Writes each settled mark, after any late penalty, into the gradebook. `gradebook.path` names it
/// in messages. Throws intake::Refusal if the column is unclear or takes no such marks, or if no
/// row is any student's.
Filled fill(const File& gradebook, const std::vector<store::StudentSummary>& students,
            const Options& options = {});

/// Those of `fill`'s warnings that the teacher should settle before the file is used.
intake::Warnings doubts(const File& gradebook, const std::vector<store::StudentSummary>& students,
                        const Options& options = {});

/// The headings that `Options::column` would usually be chosen from. Throws intake::Refusal.
Strings grade_columns(const File& gradebook);

/// Why the student's mark is not fit to return yet; empty if it is.
std::string unsettled_reason(const store::StudentSummary& student);

}  // namespace grader::gradebook
