#include "grader/report/text/explanation.hpp"

#include <fmt/format.h>

namespace grader::report {
namespace {

/// Whether the grader's own message still fits the verdict that the student sees.
bool message_stands(const store::CriterionView& criterion) {
    return !criterion.decided ||
           (criterion.verdict != Verdict::earned && criterion.automatic_verdict == Verdict::lost);
}

/// The conversation shows the output. It is quoted again only to set it beside a whole text.
void drop_repeats(Evidence& evidence) {
    std::string printed;
    for (const Utterance& utterance : evidence.conversation) {
        printed += utterance.typed ? "" : utterance.text;
        printed += printed.ends_with('\n') ? "" : "\n";
    }
    const bool is_told = contains(evidence.message, evidence.expected);
    const bool is_part =
        lines_of(evidence.expected).size() == 1 && lines_of(evidence.seen).size() > 1;
    if (!evidence.conversation.empty() && contains(printed, evidence.seen) &&
        (is_told || is_part)) {
        evidence.seen.clear();
        if (is_told) {
            evidence.expected.clear();
        }
    }
}

}  // namespace

const store::CriterionView* find_criterion(const store::StudentView& student, std::string_view id) {
    for (const store::SectionView& section : student.sections) {
        for (const store::CriterionView& criterion : section.criteria) {
            if (criterion.id == id) {
                return &criterion;
            }
        }
    }
    return nullptr;
}

Explanation explain(const store::StudentView& student, const store::CriterionView& criterion) {
    Explanation explanation;
    if (criterion.decision) {
        explanation.note = criterion.decision->note;
    }
    if (!criterion.decided && criterion.verdict == Verdict::earned && !criterion.faults.empty()) {
        explanation.evidence.message =
            criterion.hidden ? std::string(forgiven_notice) : criterion.evidence.message;
        return explanation;
    }
    const bool overruled = criterion.decided && criterion.automatic_verdict == Verdict::earned;
    if (criterion.hidden || criterion.verdict == Verdict::earned || overruled) {
        return explanation;
    }
    const auto* cause = find_criterion(student, criterion.same_fault_as);
    if (cause != nullptr && !cause->hidden && message_stands(*cause)) {
        explanation.same_cause_as = cause->title;
        return explanation;
    }
    explanation.evidence = criterion.evidence;
    if (!message_stands(criterion)) {
        explanation.evidence.message.clear();
    }
    drop_repeats(explanation.evidence);
    if (criterion.verdict != Verdict::review) {
        explanation.hint = criterion.hint;
    }
    return explanation;
}

const store::CriterionView* first_fault(const store::StudentView& student) {
    for (const store::SectionView& section : student.sections) {
        for (const store::CriterionView& criterion : section.criteria) {
            if (criterion.verdict != Verdict::review && criterion.verdict != Verdict::earned &&
                explain(student, criterion).evidence != Evidence()) {
                return &criterion;
            }
        }
    }
    return nullptr;
}

std::string_view sign_of(Verdict verdict) {
    switch (verdict) {
    case Verdict::earned:
        return "✓";
    case Verdict::lost:
        return "✗";
    case Verdict::partial:
        return "◐";
    case Verdict::review:
        break;
    }
    return "?";
}

std::string_view words_for(Verdict verdict) {
    switch (verdict) {
    case Verdict::earned:
        return "Earned";
    case Verdict::lost:
        return "Lost";
    case Verdict::partial:
        return "Partly earned";
    case Verdict::review:
        break;
    }
    return "Waiting for review";
}

std::string fraction_of(const store::CriterionView& criterion) {
    return (criterion.verdict == Verdict::review ? "?" : format_number(criterion.earned)) + "/" +
           format_number(criterion.max);
}

std::string standing_of(const store::StudentView& student) {
    if (student.status == Status::missing) {
        return "Nothing was handed in, so there is no mark.";
    }
    if (student.status == Status::error) {
        return "This work has not been marked yet. The fault is not yours, and it costs no marks.";
    }
    if (student.pending == 0) {
        return "";
    }
    return fmt::format("This total is provisional: a teacher has yet to decide {}.",
                       counted(student.pending, "mark"));
}

std::string lateness_of(const store::StudentSummary& student) {
    if (!student.late) {
        return "";
    }
    std::string late = student.late_by == 0
                           ? "Handed in late."
                           : "Handed in " + store::format_duration(student.late_by) + " late.";
    if (student.late_penalty == 0) {
        return late;
    }
    return fmt::format("{} A penalty of {} leaves {} out of {}.", late,
                       counted(student.late_penalty, "mark"),
                       format_number(student.final_mark.value_or(0)), format_number(student.max));
}

}  // namespace grader::report
