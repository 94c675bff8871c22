#include "grader/web/pages/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "grader/report/pages/evidence.hpp"
#include "grader/report/pages/for_teacher.hpp"
#include "grader/report/pages/student.hpp"
#include "grader/report/text/explanation.hpp"
#include "grader/web/pages/frame.hpp"

namespace grader::web {
namespace {

std::string grader_said(const store::CriterionView& criterion) {
    return criterion.automatic_verdict == Verdict::review
               ? "The grader could not tell."
               : fmt::format("The grader gave {}.", format_number(criterion.automatic_earned));
}

std::string note_among(const std::vector<store::Decision>& history,
                       const store::CriterionView& criterion) {
    if (criterion.decision) {
        return criterion.decision->note;
    }
    const auto last = std::find_if(history.rbegin(), history.rend(), [&](const auto& decision) {
        return decision.criterion == criterion.id && !decision.undone;
    });
    if (last != history.rend()) {
        return last->note;
    }
    return criterion.returned ? criterion.returned->note : "";
}

/// Where the key for the marks goes: to the first that waits, or else to the first of all.
const store::CriterionView* first_to_mark(const store::StudentView& student) {
    const store::CriterionView* first = nullptr;
    for (const store::SectionView& section : student.sections) {
        for (const store::CriterionView& criterion : section.criteria) {
            if (criterion.verdict == Verdict::review) {
                return &criterion;
            }
            first = first == nullptr ? &criterion : first;
        }
    }
    return first;
}

Fields criterion_fields(const store::StudentView& student, const store::CriterionView& criterion,
                        const Files& files, const std::string& note) {
    const Evidence evidence = report::for_teacher(criterion.evidence);
    const auto* cause = report::find_criterion(student, criterion.same_fault_as);
    const bool waits = criterion.verdict == Verdict::review;
    const bool explains = criterion.verdict != Verdict::earned && !criterion.decided;
    Fields fields;
    fields.text("id", criterion.id)
        .text("anchor", report::criterion_anchor(student, criterion.id))
        .text("title", report::draw_prose(criterion.title))
        .text("verdict", store::name_of(criterion.verdict))
        .text("sign", report::sign_of(criterion.verdict))
        .text("words", report::words_for(criterion.verdict))
        .text("gist", explains && note.empty() ? report::draw_prose(evidence.message)
                                               : report::escape_html(note))
        .text("evidence", report::draw_evidence(evidence, files))
        .text("same_cause_as", cause == nullptr ? "" : report::draw_prose(cause->title))
        .flag("open", criterion.stale || criterion.returned || (waits && cause == nullptr))
        .flag("hidden", criterion.hidden)
        .flag("stale", criterion.stale)
        .text("returned", about_returned(criterion))
        .text("marks", waits ? "" : format_number(criterion.earned))
        .number("max", criterion.max)
        .text("note", note)
        .flag("note_waits", !note.empty() && !criterion.decision);
    if (criterion.decision) {
        fields.text("decided_at", store::format_time(criterion.decision->time))
            .text("grader_said", grader_said(criterion));
    }
    return fields;
}

}  // namespace

std::string describe_decision(const store::Decision& decision) {
    return fmt::format("You gave {} of {} on “{}”{}", format_number(decision.marks.value_or(0)),
                       format_number(decision.descent.out_of), decision.descent.title,
                       decision.note.empty() ? "" : ", with the note “" + decision.note + "”");
}

std::string about_returned(const store::CriterionView& criterion) {
    return criterion.returned ? describe_decision(*criterion.returned) +
                                    ". Since then the criterion, or the file that is marked, has "
                                    "changed, so it is back with you."
                              : "";
}

std::string note_on(const store::Record& record, const std::string& student,
                    const store::CriterionView& criterion) {
    return note_among(record.history(student), criterion);
}

std::string draw_marks(const store::Record& record, const store::StudentView& student,
                       const Files& files, const std::string& link) {
    const std::vector<store::Decision> history = record.history(student.id);
    const store::CriterionView* start = first_to_mark(student);
    std::string html;
    double number = 0;
    for (const store::SectionView& section : student.sections) {
        std::string criteria;
        for (const store::CriterionView& criterion : section.criteria) {
            criteria += draw("decision", criterion_fields(student, criterion, files,
                                                          note_among(history, criterion))
                                             .text("link", link)
                                             .flag("start", &criterion == start));
        }
        html += draw("marks", Fields()
                                  .text("title", report::draw_prose(section.title))
                                  .number("number", ++number)
                                  .number("earned", section.earned)
                                  .number("max", section.max)
                                  .text("criteria", criteria));
    }
    return html;
}

}  // namespace grader::web
