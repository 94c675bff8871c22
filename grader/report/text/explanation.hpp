#pragma once

#include <string>
#include <string_view>

#include "grader/base/text.hpp"
#include "grader/store/student_view.hpp"

namespace grader::report {

/// All that a student may be told of one criterion besides its title and mark. Whatever is
/// drawn for a student goes through this, so that hidden evidence has one gate.
struct Explanation {
    Evidence evidence;
    std::string same_cause_as;  ///< The title of the criterion where it is explained instead.
    std::string hint;
    std::string note;  ///< The teacher's.
};

Explanation explain(const store::StudentView& student, const store::CriterionView& criterion);

/// The criterion that explains the fault that cost most, if any is explained.
const store::CriterionView* first_fault(const store::StudentView& student);

/// That fault in a few words that stand alone, for "Start with".
std::string headline_of(const store::StudentView& student, const store::CriterionView& criterion);

/// The criterion with this id, if any.
const store::CriterionView* find_criterion(const store::StudentView& student, std::string_view id);

/// "✓", "✗", "?" or "◐".
std::string_view sign_of(Verdict verdict);

/// "Earned", "Lost", "Waiting for review" or "Partly earned".
std::string_view words_for(Verdict verdict);

/// "1/2", or "?/2" while it waits for review.
std::string fraction_of(const store::CriterionView& criterion);

/// Why there is no total, or why it may still change; empty if it is final.
std::string standing_of(const store::StudentView& student);

/// How late it was and what that cost; empty if it was on time.
std::string lateness_of(const store::StudentSummary& student);

}  // namespace grader::report
