#pragma once

#include <string>

#include "grader/base/file.hpp"
#include "grader/report/pages/listing.hpp"
#include "grader/store/student_view.hpp"

namespace grader::report {

/// The id of a criterion's row. It differs between students, since a printout holds many.
std::string criterion_anchor(const store::StudentSummary& student, const std::string& criterion);

/// The total in large figures; nothing for a student who has none.
std::string draw_score(const store::StudentSummary& student);

/// For listing one of the student's files, with these lines standing out.
ListingStyle listing_style(const store::StudentView& student, const File& file,
                           const std::vector<SourceLine>& flagged);

/// Where a listing in that style puts a flagged line; empty if the file is not among them.
std::string source_link(const Files& files, const std::optional<SourceLine>& line);

/// Feedback that is fit for the student, as an `<article>`.
std::string draw_feedback(const Scheme& scheme, const store::StudentView& student,
                          const Files& files);

}  // namespace grader::report
