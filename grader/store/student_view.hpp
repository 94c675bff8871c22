#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/result/scheme.hpp"
#include "grader/result/student_result.hpp"
#include "grader/store/class_rules.hpp"
#include "grader/store/decision.hpp"

namespace grader::store {

/// Where a student stands on one criterion, after any decision.
struct Mark {
    Verdict verdict = Verdict::review;
    double earned = 0;
    bool decided = false;
    /// The decision, which still counts, was made on code that has since changed, or on another
    /// main file.
    bool stale = false;
};

/// A student's row in the class: no evidence and no source.
struct StudentSummary {
    std::string id;  ///< The real id and name: for the record and the gradebook, not for show.
    std::string name;
    std::vector<std::string> other_ids;  ///< Such as a username; no more for show than `id`.
    std::string shown_id;                ///< `id` and `name`, or an alias under anonymous marking.
    std::string shown_name;
    /// From `shown_id`: unique, and safe in a file's name and in a link.
    std::string file_stem;

    /// After decisions: `missing` becomes `marked` with the first, and `error` once every criterion
    /// has one. Until then our fault still costs something, and must stay in sight.
    Status status = Status::marked;
    std::string error;
    std::string language;
    std::string main_file;
    std::vector<std::string> other_main_files;
    std::string chosen_main_file;  ///< The teacher's choice, if any.
    std::string comment;           ///< The teacher's, for the student.

    std::vector<Mark> marks;  ///< In the scheme's order; empty unless the status is `marked`.
    double max = 0;
    std::optional<double> total;  ///< What is earned; nothing unless the status is `marked`.
    double pending = 0;
    bool stale = false;     ///< Some decision is.
    bool returned = false;  ///< Some decision went back to review.
    bool lapsed = false;    ///< Some decision's criterion has left the rubric.
    bool outdated = false;  ///< Marked by another version of the rubric than the record's.

    std::optional<Time> handed_in;
    bool time_is_older = false;    ///< It was the time of the work that this replaced.
    std::optional<Time> deadline;  ///< With any extension.
    bool late = false;
    Time late_by = 0;                  ///< 0 too when the platform says "late" and gives no time.
    double late_penalty = 0;           ///< Never more than `total`.
    std::optional<double> final_mark;  ///< `total` less `late_penalty`.
    std::string band;  ///< Of `final_mark`; empty while pending marks could change it.

    /// Changes when anything that the record holds on this student does.
    std::string revision;
};

struct CriterionView : Mark {
    std::string id;
    std::string title;
    std::string hint;
    bool hidden = false;  ///< Whoever draws for a student must leave `evidence` out.
    double max = 0;
    Verdict automatic_verdict = Verdict::review;  ///< The grader's own, before any decision.
    double automatic_earned = 0;
    Evidence evidence;
    std::vector<Fault> faults;  ///< As in CriterionResult.
    std::string same_fault_as;
    std::optional<Decision> decision;  ///< Its `marks` are out of today's `max`.
    /// A decision that went back to review, as it was made: the criterion or the main file has
    /// changed, and what it would be now is not plain.
    std::optional<Decision> returned;
};

struct SectionView {
    std::string id;
    std::string title;
    double earned = 0;
    double pending = 0;
    double max = 0;
    std::vector<CriterionView> criteria;
};

/// The teacher's comment on a line of code.
struct LineComment {
    std::string file;
    int line = 0;      ///< From 1. It follows its code to another line, and is 0 if that has gone.
    std::string code;  ///< The line, as it was.
    std::string text;
};

/// All that a report may draw of one student.
struct StudentView : StudentSummary {
    std::vector<SectionView> sections;  ///< Empty unless the status is `marked`.
    /// In their place for any other student: what a teacher has decided by hand, and what is left.
    std::vector<SectionView> unmarked_sections;
    std::vector<std::string> notes;
    std::string isolation;
    std::vector<std::string> pictures;        ///< As in StudentResult.
    std::vector<std::string> model_pictures;  ///< For the teacher alone.
    std::string advice;  ///< The scheme's, if the mark is low even with all that is pending.
    std::vector<LineComment> line_comments;  ///< By file and line.
    std::vector<Decision> lapsed_decisions;  ///< On criteria that have left the rubric.
};

/// What the record knows of a student besides the result.
struct Circumstances {
    std::vector<Decision> decisions;  ///< Oldest first; see `view_of` for which counts.
    std::string code;                 ///< The fingerprint of the hand-in.
    std::optional<Time> handed_in;
    bool said_late = false;               ///< By the platform.
    std::optional<Time> own_deadline;     ///< By the platform.
    std::vector<std::string> former_ids;  ///< Of students who were merged into this one.
};

/// On each criterion, the last standing decision on this very code counts, or else the last of all.
StudentView view_of(const Scheme& scheme, const StudentResult& result,
                    const Circumstances& circumstances = {}, const ClassRules& rules = {});

/// See `StudentSummary::file_stem`.
std::string file_stem_of(const std::string& id);

/// Has a final mark with nothing pending. Only such marks belong in statistics.
inline bool is_settled(const StudentSummary& student) {
    return student.final_mark && student.pending == 0;
}

/// The contract's words: "earned", "marked" and so on.
std::string_view name_of(Verdict verdict);
std::string_view name_of(Status status);

}  // namespace grader::store
